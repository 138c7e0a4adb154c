seats_bought: { value: 50, source: the order form, sourced: 2026-01-10, verified: 2026-06-01, ttl: 100y }
seats_taken: { value: 47, source: the admin console, sourced: 2026-06-01, verified: 2026-06-01, ttl: 100y }
