checks:
  powers: { closure: spec/powers.yaml }
