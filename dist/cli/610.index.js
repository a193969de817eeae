"use strict";exports.id=610,exports.ids=[610],exports.modules={5610:(function(e,t,n){n.r(t),n.d(t,{init:()=>T});var r=n(3024),i=n(6760),a=n.n(i),o=n(8815),s=n(6856),c=n(2217),l=n(4008),u=n(6472),d=n(4910),f=n(3304),p=n(5846),m=n(785);let h=`.github/seclens-gate.yml`,g=`.github/workflows/seclens-gate.yml`;function _(e,t){return(0,o.As)(e,{lineWidth:0,singleQuote:!0}).trimEnd().replaceAll(`
`,`\n${` `.repeat(t+2)}`)}function v({results:e,benchmark:t=`echo "::warning::Put the command that runs your benchmark in this step."`,action:n,branch:r,compares:i}){let a=_(e.join(`
`),10);return`name: SecLens gate

# No \`paths\` filter: a required check that never starts stays pending for ever.
on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  merge_group:
  push:
    branches:
      - ${_(r,6)}
  schedule:
    - cron: '17 4 1 * *' # renews the baseline before its artifact expires
  workflow_dispatch:

permissions:
  contents: read # the base commit's policy
  actions: read # the base commit's scorecard
  pull-requests: write # the comment

# A run for a label waits for the benchmark in progress, and then reuses its results.
concurrency:
  group: seclens-gate-\${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: \${{ github.event.action == 'synchronize' }}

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
          key: seclens-results-\${{ github.sha }}-\${{ github.run_id }}
          restore-keys: seclens-results-\${{ github.sha }}-

      - name: Run the benchmark
        if: \${{ !steps.earlier.outputs.cache-matched-key }}
        shell: bash # so that a command that fails in a pipe fails the step
        run: ${_(t.trim(),8)}

      - name: Keep the results for a label
        if: github.event_name == 'pull_request' && !steps.earlier.outputs.cache-matched-key
        uses: actions/cache/save@v5
        with:
          path: ${a}
          key: seclens-results-\${{ github.sha }}-\${{ github.run_id }}-\${{ github.run_attempt }}

      - name: Gate
        uses: ${_(n,8)}
        with:
          results: ${a}
          policy: ${h}
${i?`          baseline: auto
`:``}`}let y=`OWNER/seclens-gate@v1`;function b(e,t){let n=t+4,r=(e+2)/n;return Math.min(100,Math.ceil(100*(r+2*Math.sqrt(r*(1-r)/n))))}function x({runs:e,gatedRoles:[{role:t}]}){let n=t=>Math.max(...e.map(t)),r=-n(e=>-e.roles[t].interval[0]),i=(0,f.V)(r),a=n(({counts:{errored:e,unparsed:t},tasks:n})=>e+t===0?0:b(e+t,n)),o=e.every(({criticalMisses:e})=>e!==null);return{...i===`F`?{"min-score":Math.floor(r)}:{"min-grade":i},...o&&{"max-critical-miss-rate":`${n(e=>b(e.criticalMisses.missed,e.criticalMisses.of))}%`},...a>100*(0,s.HA)(`max-unanswered-rate`)&&{"max-unanswered-rate":`${a}%`},"min-tasks":-n(({tasks:e})=>-e)}}async function S(e,t){let n={"min-score":`0`,"min-tasks":`1`,"max-unanswered-rate":`50%`},{report:r,runs:i}=await(0,m.C8)({given:{...e,...n}},t);if(r.verdict===`pass`)return{report:r,runs:i};throw new l.dz(`Nothing was written, since these results would not pass under any limit. ${(0,d.xI)((0,d.IW)(r)[0])}`)}function C(e){return(a().isAbsolute(e)?a().relative(`.`,e):e).replaceAll(`\\`,`/`)}function w(e){return e.startsWith(`!`)?`!${C(e.slice(1))}`:C(e).replace(/(?<=^|\/)results_[^/]*(?=\.jsonl(\.gz)?$)/,`results_*`)}async function T({given:e,mistake:t},n){if(t)throw t;let i=[g,h].filter(e=>(0,r.existsSync)(e));if(i.length>0)throw new l.dz(`Nothing was written, since ${(0,p.KE)(i.map(p.hD))} would be overwritten.`);let{benchmark:d,action:f=y,branch:m=`main`,..._}=e,b=(0,s.Ac)({results:`out/results_*.jsonl`,..._},`command`),{policy:T}=await(0,c.M)(b,c.c),E=_.results?await S(_,n):void 0,D=E?x(E.report):{"min-grade":(0,s.HA)(`min-grade`)},O=E?.runs.every(({capabilities:e})=>e.has(`id`))??!0,{repeats:k,mapping:A,truth:j,results:M=[]}=b,N={[h]:`# Pull requests are judged by the base branch's copy of this file.\n${(0,o.As)({role:T.roles[0].profile.role,...D,repeats:k,mapping:A&&C(A),truth:j&&C(j)})}`,[g]:v({results:[...new Set(M.map(w))],benchmark:d,action:f,branch:m,compares:O})};(0,r.mkdirSync)(a().dirname(g),{recursive:!0});for(let[e,t]of Object.entries(N))(0,r.writeFileSync)(e,t,{flag:`wx`});let P=[d===void 0&&`Put your benchmark command in the step "Run the benchmark".`,!O&&'To catch regressions too, give each task an `id` and add `baseline: auto` to the step "Gate".',f===y&&`Replace OWNER with the account that hosts the Action.`,`Make "SecLens gate" a required check, and create the label "seclens-gate: accept".`].filter(e=>e!==!1);return process.stdout.write([`Wrote ${g} and ${h}.`,...P.map(e=>`- ${e}`)].map(e=>`${(0,u.BP)(e)}\n`).join(``)),0}})};