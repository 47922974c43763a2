# One field for each control that the page has.
version: "1.2"
title: Shape the spring launch
description: A few quick questions, so that the new site says what you want it to. It takes about three minutes.
fields:
  - id: intro
    type: content
    label: Introduction
    html: |
      <h2>Where we are</h2>
      <p>The copy is written and <code>/pricing</code> is built. <a href="https://example.com/brief">The brief</a> has the rest.</p>
      <table><tr><th>Page</th><th>State</th></tr><tr><td>Home</td><td>In review</td></tr><tr><td>Pricing</td><td>Done</td></tr></table>
      <ul><li>Nothing here is final.</li><li>Skip what you have no view on.</li></ul>
  - {id: name, type: text, label: "What should we call the `v2` release?", description: A working name is fine., validation: {required: true}}
  - id: hero
    type: pick
    label: Which hero should we build?
    description: Pick the direction. We will polish the details next.
    validation: {required: true}
    options:
      - value: calm
        label: Calm
        html: |
          <div style="height:190px;padding:22px 18px;border-radius:8px;background:#f6f1e7;color:#2b2a26">
          <svg viewBox="0 0 120 36" width="120" height="36"><circle cx="18" cy="18" r="17" fill="#d9a066"/><circle cx="42" cy="18" r="17" fill="#7c9a82" opacity=".85"/></svg>
          <div style="margin:14px 0 16px;font:23px/1.1 Georgia,serif">Make room<br>for good work.</div>
          <button style="padding:5px 12px;border:1px solid;border-radius:99px;background:none;color:inherit;font-size:12px">Take a look</button></div>
      - value: bold
        label: Bold
        html: |
          <style>.hero{height:190px;padding:22px 18px;border-radius:8px;background:linear-gradient(140deg,#4338ca,#a21caf 65%,#be123c);color:#fff}</style>
          <div class="hero"><div style="margin:0 0 16px;font-size:33px;font-weight:800;line-height:1;letter-spacing:-1px">Ship it.<br>Today.<br>Again.</div>
          <button style="padding:6px 12px;border:0;border-radius:6px;background:#fff;color:#4338ca;font-size:12px;font-weight:600">Start free</button></div>
      - value: data
        label: Data first
        html: |
          <div style="height:190px;padding:20px 18px;border-radius:8px;background:#0f172a;color:#e2e8f0">
          <div style="font-size:12px;color:#94a3b8">Deploys this week</div><div style="font-size:28px;font-weight:700">1,284</div>
          <svg viewBox="0 0 160 84" width="100%" height="88" preserveAspectRatio="none"><linearGradient id="fade" x2="0" y2="1"><stop stop-color="#2dd4bf" stop-opacity=".5"/><stop offset="1" stop-color="#2dd4bf" stop-opacity="0"/></linearGradient>
          <path d="M0 66 26 54 52 60 80 34 106 42 132 18 160 6V84H0z" fill="url(#fade)"/><path d="M0 66 26 54 52 60 80 34 106 42 132 18 160 6" fill="none" stroke="#2dd4bf" stroke-width="2"/></svg></div>
  - id: tone
    type: radio
    label: How should it sound?
    allowCustom: true
    validation: {required: true}
    options:
      - {value: warm, label: Warm, description: Like a note from a colleague}
      - {value: plain, label: Plain, description: Short sentences and no adjectives}
      - {value: playful, label: Playful}
  - {id: tone_note, type: text, label: Why?, commentOn: tone, hints: {display: textarea}}
  - id: channels
    type: select
    label: Where do we announce it?
    multiple: true
    maxSelect: 3
    options: [{value: blog, label: Blog}, {value: mail, label: Newsletter}, {value: talk, label: Conference talk}, {value: ads, label: Paid ads}]
  - id: city
    type: select
    label: Which city hosts the party?
    options:
      [{value: ams, label: Amsterdam}, {value: ath, label: Athens}, {value: ber, label: Berlin}, {value: bog, label: Bogotá},
       {value: cai, label: Cairo}, {value: dak, label: Dakar}, {value: lim, label: Lima}, {value: lis, label: Lisbon},
       {value: mon, label: Montréal}, {value: nai, label: Nairobi}, {value: osl, label: Oslo}, {value: seo, label: Seoul},
       {value: syd, label: Sydney}, {value: tok, label: Tokyo}]
  - {id: beta, type: boolean, label: "Run a closed beta first?", validation: {required: true}}
  - {id: testers, type: number, label: "How many testers?", showIf: {field: beta, equals: true}, hints: {display: stepper}, validation: {min: 1, max: 50, integer: true}}
  - {id: remind, type: boolean, label: Remind me the day before, hints: {display: toggle}}
  - {id: day, type: date, label: "When do we launch?"}
  - {id: hour, type: time, label: "At what time?"}
  - {id: freeze, type: datetime, label: "When does the code freeze?"}
  - {id: budget, type: number, label: "What is the budget, in euros?", validation: {min: 0, max: 100000, step: 0.01}}
  - {id: confidence, type: scale, label: "How sure are you of that date?", min: 0, max: 10, minLabel: A guess, maxLabel: Certain}
  - id: radius
    type: scale
    label: How round should the buttons be?
    min: 0
    max: 25
    minLabel: Square
    maxLabel: Pill
    previewHtml: |
      <div style="padding:28px 0;text-align:center"><span id="sample" title="{{percent}}" style="display:inline-block;padding:14px 32px;border-radius:{{value}}px;background:#1b1a27;color:#fff;font-weight:600">Radius {{value}}</span></div>
  - id: priorities
    type: rank
    label: What matters most?
    options: [{value: speed, label: Speed}, {value: looks, label: Looks}, {value: cost, label: Cost}]
  - {id: logo, type: file, label: Add your logo, accept: "image/*,.pdf", maxSizeBytes: 2097152}
  - {id: contact, type: email, label: "Who gets the preview link?"}
  - {id: site, type: url, label: "Where is the current site?"}
  - id: speakers
    type: group
    label: Speaker
    multiple: true
    maxItems: 3
    validation: {required: true}
    fields:
      - {id: name, type: text, label: Full name, validation: {required: true}, hints: {width: half}}
      - {id: minutes, type: number, label: Minutes on stage, defaultValue: 10, hints: {width: half}}
  - {id: guests, type: list, label: "Who else should see it?", maxItems: 4}
  - {id: password, type: text, label: Choose a password for the preview site, hints: {display: password}}
  - {id: plan, type: text, label: Your plan, readOnly: true, defaultValue: Studio}
  - id: notes
    type: text
    label: Anything else?
    headerHtml: <blockquote>The last launch slipped by a week because nobody asked.</blockquote>
    hints: {display: textarea}
