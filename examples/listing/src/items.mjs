const rows = [
  { id: 1, name: "Lamp", price_cents: 2450 },
  { id: 2, name: "Cord", price_cents: 300 },
  { id: 3, name: "Bell", price_cents: 1200 },
];

export const listItems = () => rows.slice(0, 2).map((row) => ({ id: row.id, name: row.name, price: row.cents / 100 }));
