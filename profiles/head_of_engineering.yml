# Weights from the SecLens-R paper (arXiv 2604.01637).
role: head_of_engineering
name: Head of Engineering
description: Will it help developers without slowing or flooding them?
dimensions:
  D2: 5
  D3: 12
  D5: 4
  D7: 8
  D8: 10
  D12: 3
  D18: 7
  D21: 7
  D22: 5
  D23: 3
  D31: 7
  D32: 3
  D33: 6
