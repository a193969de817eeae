fields: { id: idx, truth: gold, verdict: pred, true-cwe: cwe }
constants: { language: c, model: synthetic/scanner }
labels: { vulnerable: [vul], safe: [nonvul] }
