# Weights from the SecLens-R paper (arXiv 2604.01637).
role: ciso
name: CISO
description: Can this scanner be trusted not to miss what matters?
dimensions:
  D1: 10
  D2: 8
  D3: 6
  D5: 2
  D6: 5
  D8: 5
  D9: 4
  D10: 6
  D11: 3
  D14: 4
  D18: 2
  D28: 10
  D29: 8
  D33: 3
  D34: 3
  D35: 1
