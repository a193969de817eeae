# Weights from the SecLens-R paper (arXiv 2604.01637).
role: caio
name: Chief AI Officer
description: Is the capability worth its cost, and does it run unattended?
dimensions:
  D1: 9
  D4: 7
  D9: 4
  D15: 1
  D18: 5
  D20: 8
  D22: 6
  D25: 5
  D26: 3
  D27: 7
  D30: 5
  D31: 4
  D32: 6
  D34: 10
