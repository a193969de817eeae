"use strict";exports.id=610,exports.ids=[610],exports.modules={5610:(e,t,s)=>{s.r(t),s.d(t,{init:()=>k});var n=s(3024),r=s(6760),a=s.n(r),i=s(8815),l=s(6856),c=s(2217),o=s(4008),u=s(6472),h=s(4910),m=s(3304),d=s(5846),p=s(785);let g=".github/seclens-gate.yml",b=".github/workflows/seclens-gate.yml";function f(e,t){return(0,i.As)(e,{lineWidth:0,singleQuote:!0}).trimEnd().replaceAll("\n",`
${" ".repeat(t+2)}`)}let w="OWNER/seclens-gate@v1";function $(e,t){let s=t+4,n=(e+2)/s;return Math.min(100,Math.ceil(100*(n+2*Math.sqrt(n*(1-n)/s))))}function y(e){return(a().isAbsolute(e)?a().relative(".",e):e).replaceAll("\\","/")}function v(e){return e.startsWith("!")?`!${y(e.slice(1))}`:y(e).replace(/(?<=^|\/)results_[^/]*(?=\.jsonl(\.gz)?$)/,"results_*")}async function k({given:e,mistake:t},s){if(t)throw t;let r=[b,g].filter(e=>(0,n.existsSync)(e));if(r.length>0)throw new o.dz(`Nothing was written, since ${(0,d.KE)(r.map(d.hD))} would be overwritten.`);let{benchmark:_,action:x=w,branch:A="main",...M}=e,q=(0,l.Ac)({results:"out/results_*.jsonl",...M},"command"),{policy:j}=await (0,c.M)(q,c.c),R=M.results?await async function(e,t){let{report:s,runs:n}=await (0,p.C8)({given:{...e,"min-score":"0","min-tasks":"1","max-unanswered-rate":"50%"}},t);if("pass"===s.verdict)return{report:s,runs:n};throw new o.dz(`Nothing was written, since these results would not pass under any limit. ${(0,h.xI)((0,h.IW)(s)[0])}`)}(M,s):void 0,S=R?function({runs:e,gatedRoles:[{role:t}]}){let s=t=>Math.max(...e.map(t)),n=-s(e=>-e.roles[t].interval[0]),r=(0,m.V)(n),a=s(({counts:{errored:e,unparsed:t},tasks:s})=>e+t===0?0:$(e+t,s)),i=e.every(({criticalMisses:e})=>null!==e);return{..."F"===r?{"min-score":Math.floor(n)}:{"min-grade":r},...i&&{"max-critical-miss-rate":`${s(e=>$(e.criticalMisses.missed,e.criticalMisses.of))}%`},...a>100*(0,l.HA)("max-unanswered-rate")&&{"max-unanswered-rate":`${a}%`},"min-tasks":-s(({tasks:e})=>-e)}}(R.report):{"min-grade":(0,l.HA)("min-grade")},W=R?.runs.every(({capabilities:e})=>e.has("id"))??!0,{repeats:z,mapping:N,truth:E,results:P=[]}=q,L={[g]:`# Pull requests are judged by the base branch's copy of this file.
${(0,i.As)({role:j.roles[0].profile.role,...S,repeats:z,mapping:N&&y(N),truth:E&&y(E)})}`,[b]:function({results:e,benchmark:t='echo "::warning::Put the command that runs your benchmark in this step."',action:s,branch:n,compares:r}){let a=f(e.join("\n"),10);return`name: SecLens gate

# No \`paths\` filter: a required check that never starts stays pending for ever.
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
  push:
    branches:
      - ${f(n,6)}
  schedule:
    - cron: '17 4 1 * *' # renews the baseline before its artifact expires
  workflow_dispatch:

permissions:
  contents: read # the base commit's policy
  actions: read # the base commit's scorecard
  pull-requests: write # the comment

# A run for a label waits for the benchmark in progress, and then reuses its results.
concurrency:
  group: seclens-gate-$\{{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: $\{{ github.event.action == 'synchronize' }}

jobs:
  gate:
    name: SecLens gate
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Reuse this commit's results when only a label changed
        id: earlier
        if: endsWith(github.event.action, 'labeled')
        uses: actions/cache/restore@v5
        with:
          path: ${a}
          key: seclens-results-$\{{ github.sha }}-$\{{ github.run_id }}
          restore-keys: seclens-results-$\{{ github.sha }}-

      - name: Run the benchmark
        if: $\{{ !steps.earlier.outputs.cache-matched-key }}
        shell: bash # so that a command that fails in a pipe fails the step
        run: ${f(t.trim(),8)}

      - name: Keep the results for a label
        if: github.event_name == 'pull_request' && !steps.earlier.outputs.cache-matched-key
        uses: actions/cache/save@v5
        with:
          path: ${a}
          key: seclens-results-$\{{ github.sha }}-$\{{ github.run_id }}-$\{{ github.run_attempt }}

      - name: Gate
        uses: ${f(s,8)}
        with:
          results: ${a}
          policy: ${g}
${r?"          baseline: auto\n":""}`}({results:[...new Set(P.map(v))],benchmark:_,action:x,branch:A,compares:W})};for(let[e,t]of((0,n.mkdirSync)(a().dirname(b),{recursive:!0}),Object.entries(L)))(0,n.writeFileSync)(e,t,{flag:"wx"});let O=[void 0===_&&'Put your benchmark command in the step "Run the benchmark".',!W&&'To catch regressions too, give each task an `id` and add `baseline: auto` to the step "Gate".',x===w&&"Replace OWNER with the account that hosts the Action.",'Make "SecLens gate" a required check, and create the label "seclens-gate: accept".'].filter(e=>!1!==e);return process.stdout.write([`Wrote ${b} and ${g}.`,...O.map(e=>`- ${e}`)].map(e=>`${(0,u.BP)(e)}
`).join("")),0}}};