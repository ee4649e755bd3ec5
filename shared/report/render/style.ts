import { html } from './markup.ts';

export const STYLE = html`<style>
:root{color-scheme:light dark}
body{margin:0;background:light-dark(#fff,#15171c)}
*{box-sizing:border-box}
.page{--bg:light-dark(#fff,#15171c);--panel:light-dark(#f6f7f9,#1d2027);--line:light-dark(#e0e3e9,#30343f);--fg:light-dark(#1b1e27,#e4e6ec);--muted:light-dark(#565c6b,#a9afbe);--accent:light-dark(#4350d0,#98a5ff);--warning:light-dark(#854c00,#efb657);--warning-bg:light-dark(#fdf1d8,#382c16);--added:light-dark(#e2f5e9,#173224);--removed:light-dark(#fdebec,#3c1f25);--mark:light-dark(#fff3c2,#40360f);--gap:light-dark(#e4e6ec,#333846);--mono:ui-monospace,"SF Mono",Menlo,Consolas,"DejaVu Sans Mono",monospace}
.page{color:var(--fg);font:15px/1.55 system-ui,-apple-system,"Segoe UI","Liberation Sans","Noto Sans CJK SC",sans-serif;overflow-wrap:anywhere;max-width:880px;margin:0 auto;padding:40px 28px 56px}
h1,h2,h3,p,figure,dl,dd{margin:0}
h1{margin:4px 0 6px;font-size:22px;line-height:1.3;letter-spacing:-.01em}
h2{margin:34px 0 12px;padding-bottom:6px;border-bottom:1px solid var(--line);font-size:17px}
h3{font-size:15px;line-height:1.4}
h1,h2,h3{font-weight:600}
p{white-space:pre-line}
p+p,li+li{margin-top:6px}
ul{margin:0;padding-left:20px}
a{color:var(--accent)}
code,.lines,.source{font-family:var(--mono);font-size:12px}
:is(p,li,h3,td)>code{padding:1px 4px;border-radius:4px;background:var(--panel);font-size:.86em}
.muted,.source,dt,th{color:var(--muted)}
.small{font-size:13px}
.source{font-size:11px}
.lead{font-size:16px}
.gap{border-radius:3px;background:var(--gap);font-family:var(--mono);font-size:.92em}
.tag{padding:1px 7px;border:1px solid var(--line);border-radius:9px;color:var(--muted);font-size:12px;white-space:nowrap}
.tag.warning{border-color:transparent;background:var(--warning-bg);color:var(--warning)}
article{padding:18px 0 22px}
article:first-of-type{padding-top:2px}
article+article{border-top:1px solid var(--line)}
article>*+*{margin-top:8px}
article>header{display:flex;flex-wrap:wrap;gap:4px 8px;align-items:baseline}
article>header>h3{flex-basis:100%}
article>header>b{color:var(--muted);font-size:13px;font-weight:600}
blockquote{margin:10px 0 0;padding:2px 0 2px 12px;border-left:3px solid var(--accent)}
article>figure{margin-top:14px;border:1px solid var(--line);border-radius:6px;overflow:hidden}
figcaption{padding:7px 12px;border-bottom:1px solid var(--line);background:var(--panel);font-size:13px}
figcaption>b{font-weight:600}
figure>p{padding:6px 12px;color:var(--muted);font-size:12px}
figure>img{display:block;max-width:100%}
table{width:100%;border-collapse:collapse}
td,th{vertical-align:top;text-align:left}
.lines td{padding:0 10px;line-height:1.6;white-space:pre-wrap;tab-size:4}
.lines .n{width:1%;padding:0 0 0 10px;color:var(--muted);text-align:right;white-space:nowrap;user-select:none}
.lines .added{background:var(--added)}
.lines .removed{background:var(--removed)}
.lines .marked{background:var(--mark)}
.lines .jump{background:var(--panel);color:var(--muted)}
.data{font-size:13px}
.data :is(td,th){padding:4px 12px;overflow-wrap:break-word}
.data td.long{overflow-wrap:anywhere}
.data td:first-child{min-width:11em}
.data th{font-weight:500}
.data td{border-top:1px solid var(--line)}
.data .figure{text-align:right;font-variant-numeric:tabular-nums}
.timeline{font-size:14px}
.timeline td{padding:4px 0 4px 14px}
.timeline td:is(:first-child,:last-child){width:1%;padding-right:14px;font-size:13px;line-height:1.67;font-variant-numeric:tabular-nums;text-align:right;white-space:nowrap}
.timeline td:first-child{padding-left:0;border-right:2px solid var(--line);color:var(--muted)}
.timeline td:last-child{padding-right:0}
.timeline q{display:block;color:var(--muted);font-size:13px}
dl{display:grid;grid-template-columns:110px 1fr;gap:2px 12px;margin:6px 0 16px;font-size:14px}
svg{display:block;width:100%;padding:12px}
svg text{fill:var(--fg);font-size:12px}
svg .muted{fill:var(--muted)}
svg rect,svg path{fill:currentColor}
svg rect{stroke:var(--bg)}
svg path{opacity:.42}
.legend{display:flex;flex-wrap:wrap;gap:2px 14px}
.legend i{display:inline-block;width:9px;height:9px;margin-right:5px;border-radius:2px;background:currentColor}
.c-unrecorded,.c-input{color:#b3b8c4}.c-system,.c-fate{color:#69748a}.c-tools{color:#98abc9}.c-mcp{color:#2fa3c7}.c-skills{color:#84cbc0}.c-instructions{color:#8a5fd6}.c-memory{color:#d765b9}.c-summary{color:#a47c58}.c-prompt{color:#3575e2}.c-reply,.c-cacheRead{color:#38a169}.c-thinking{color:#a3c968}.c-file,.c-cacheWrite{color:#e5a824}.c-tool{color:#e37c45}.c-reminder{color:#cc4d66}
@page{size:A4;margin:16mm 14mm;@bottom-right{content:counter(page) " / " counter(pages);color:#565c6b;font:9px sans-serif}}
@media print{:root{color-scheme:light}.page{max-width:none;padding:0;zoom:.82}body{print-color-adjust:exact}h2,article>header,article>header+p,figcaption{break-after:avoid}article>.source{break-before:avoid}tr,figure:has(.data),dl,figcaption,article>header{break-inside:avoid}}
</style>`;
