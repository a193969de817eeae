# Weights from the SecLens-R paper (arXiv 2604.01637).
role: security_researcher
name: Security Researcher
description: Does it name, place and explain what it finds?
dimensions:
  D1: 8
  D2: 6
  D6: 12
  D7: 10
  D8: 3
  D9: 7
  D10: 5
  D11: 4
  D14: 10
  D15: 2
  D16: 7
  D17: 2
  D35: 4
