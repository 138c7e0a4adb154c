// One small test file for each language, which the tripwires' examples edit.
import { sample } from "../example.ts";

export const js = sample(
  "test/cart.test.js",
  `describe("cart", () => {
  test("adds", (t) => {
    assert.equal(total([7, 14]), 21);
    assert.equal(total([5]), 5);
  });
  test("labels", () => { expect(label(1)).toBe("one item"); });
});
`,
);

export const py = sample(
  "tests/test_cart.py",
  `import pytest

class TestCart:
    def test_adds(self):
        assert total([7, 14]) == 21
        assert total([5]) == 5

def test_labels():
    assert label(1) == "one item"
`,
);

export const go = sample(
  "cart_test.go",
  `package cart

func TestAdds(t *testing.T) {
	if Total(7, 14) != 21 { t.Error("wrong sum") }
	if Total(5) != 5 { t.Error("wrong single") }
}

func TestLabels(t *testing.T) { assert.Equal(t, "one item", Label(1)) }
`,
);

export const rs = sample(
  "src/lib.rs",
  `pub fn total(prices: &[u32]) -> u32 { prices.iter().sum() }

#[cfg(test)]
mod tests {
    #[test]
    fn adds() {
        assert_eq!(total(&[7, 14]), 21);
        assert_eq!(total(&[5]), 5);
    }
    #[test] fn labels() { assert_eq!(label(1), "one item"); }
}
`,
);

export const java = sample(
  "src/test/java/CartTest.java",
  `class CartTest {
  @Test
  void adds() {
    assertEquals(21, total(7, 14));
    assertEquals(5, total(5));
  }
  @Test void labels() { assertEquals("one item", label(1)); }
}
`,
);
