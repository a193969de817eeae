# Weights from the SecLens-R paper (arXiv 2604.01637).
role: ai_actor
name: AI Actor
description: Does it hold up as an agent that works alone?
dimensions:
  D1: 10
  D4: 7
  D9: 3
  D11: 4
  D14: 2
  D25: 5
  D26: 5
  D27: 8
  D31: 3
  D32: 6
  D33: 6
  D34: 12
  D35: 9
