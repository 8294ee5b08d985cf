#pragma once

#include <string_view>

namespace fairdelve::lab {

inline constexpr std::string_view kPageStyle = R"css(
:root { color-scheme: dark; --night: #0b0910; --stone: #171320; --edge: #3d3450; --ink: #f1e9da;
  --dim: #aca3b8; --gold: #ffc94d; --good: #86dfa0; --bad: #ff8f85; }
* { box-sizing: border-box; }
body { max-width: 84rem; margin: 0 auto; padding: 2rem 1rem 4rem; background: var(--night); color: var(--ink);
  font: 1rem/1.45 system-ui, sans-serif; overflow-wrap: break-word; }
h1, h2 { font-family: 'Iowan Old Style', Palatino, Georgia, serif; font-weight: 600; }
h1 { margin: 0; font-size: 2.2rem; color: var(--gold); }
h2 { margin: 2.5rem 0 0.75rem; }
h3 { margin: 0; font-size: 1.1rem; }
p { margin: 0.4rem 0; color: var(--dim); }
a { color: inherit; text-decoration-color: var(--edge); text-underline-offset: 0.2em; }
code { font: 0.85rem ui-monospace, monospace; color: var(--dim); }
summary { color: var(--dim); cursor: pointer; }
details code { white-space: pre-line; }
small { color: var(--dim); }
.audit small { display: none; }
.conclusion { font-size: 1.3rem; }
.ok { color: var(--good); }
.miss { color: var(--bad); font-weight: 700; }
.info, .unmeasured { color: var(--dim); }
.sheet, article { margin: 1rem 0; padding: 1rem; border: 1px solid var(--edge); border-radius: 0.6rem;
  background: var(--stone); }
.sheet { padding-top: 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: 0.25rem 1rem 0.25rem 0; text-align: left; }
th { padding-top: 1.1rem; border-bottom: 1px solid var(--edge); color: var(--dim); font-size: 0.85rem; }
th:first-child { color: var(--gold); font-size: 1rem; }
.legend { position: sticky; bottom: 0; display: flex; flex-wrap: wrap; gap: 0.1rem 1rem; margin: 0;
  padding: 0.5rem 0; list-style: none; background: var(--night); color: var(--dim); font-size: 0.85rem; }
.legend svg { width: 1.3rem; margin-right: 0.2rem; vertical-align: middle; }
article { scroll-margin-top: 1rem; background: none; }
article > div { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 1rem; }
figure { margin: 0.5rem 0 0; }
figure > svg { display: block; width: 100%; max-height: 32rem; margin-top: 0.3rem; }
figure:only-of-type > svg { width: 12rem; }
figcaption { font-size: 0.9rem; }
figcaption code { margin-left: 0.5rem; }
.histogram text { fill: var(--dim); font-size: 11px; text-anchor: middle; }
.histogram .count { text-anchor: end; dominant-baseline: middle; }
.histogram .axis { stroke: var(--edge); }
.histogram .bar { fill: #8f7bd1; }
.histogram .bar:hover { fill: var(--ink); }
.histogram .target { fill: var(--good); fill-opacity: 0.12; stroke: var(--good); stroke-opacity: 0.4; }
.histogram path.summary { stroke: var(--gold); stroke-width: 1.5; }
.histogram text.summary { fill: var(--gold); }
.plots { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 1rem 2rem; }
.plot text { fill: var(--dim); font-size: 12px; text-anchor: middle; }
.plot .left { text-anchor: end; dominant-baseline: middle; }
.plot .grid { stroke: var(--edge); }
.plot .mark { stroke: var(--ink); stroke-dasharray: 2 4; }
.plot polygon { fill: currentColor; opacity: 0.18; }
.plot polyline { fill: none; stroke: currentColor; stroke-width: 2; }
.plot circle, .plot .name { fill: currentColor; text-anchor: start; dominant-baseline: middle; }
.plot .casual { color: var(--gold); }
.plot .expert { color: #7fc8ff; }
.plot .insider { color: #8fe3a0; }
.plot .oracle { color: #c9a2ff; }
@media (max-width: 50rem) {
  article > div, .plots { grid-template-columns: minmax(0, 1fr); }
  .legend { position: static; }
  .audit, .players { padding-inline: 0.5rem; }
  :is(.audit, .players) table { table-layout: fixed; white-space: normal; font-size: 0.85rem; }
  :is(.audit, .players) :is(th, td) { padding-right: 0.3rem; vertical-align: top; }
  :is(.audit, .players) th { font-size: 0.75rem; }
  :is(.audit, .players) small { display: block; font-size: 0.7rem; }
  .players th:first-child { width: 24%; }
  .audit th:first-child { width: 36%; }
  .audit th:nth-child(3) { width: 24%; }
  .audit tr > :is(:nth-child(2), :nth-child(6)) { display: none; }
  .audit td span { overflow-wrap: anywhere; }
}
)css";

}  // namespace fairdelve::lab
