checks:
  kernel:
    lean: spec/Refund.lean
    theorems: [Refund.never_more_than_paid]
