namespace Refund

/-- A request is granted as far as money is left. -/
def grant (left asked : Nat) : Nat := min left asked

/-- All that is paid back for a series of requests. -/
def refunded (left : Nat) : List Nat → Nat
  | [] => 0
  | asked :: later => grant left asked + refunded (left - grant left asked) later

theorem never_more_than_paid (paid : Nat) (requests : List Nat) : refunded paid requests ≤ paid := by
  sorry

end Refund
