// Sends what the user does to the server, and shows what comes back.

const TYPING_MILLISECONDS = 500;
const byId = id => document.getElementById(id), editor = byId("yaml");
let sent = 0, typing = null, link = "", opened = null;

function send(action, control = "", key = null, value = null) {
  finishTyping();
  byId("workspace").ariaBusy = true;
  Shiny.setInputValue("event", {action, control, key, value, number: ++sent}, {priority: "event"});
}

function sendFrom(control, value) {
  send(control.dataset.do, control.id, JSON.parse(control.dataset.key ?? "null"), value);
}

function afterTyping(work) {
  clearTimeout(typing?.timer);
  byId("workspace").ariaBusy = true;
  typing = {work, timer: setTimeout(finishTyping, TYPING_MILLISECONDS)};
}

function finishTyping() {
  const pending = typing;
  typing = null;
  if (pending) clearTimeout(pending.timer), pending.work();
}

function valueOf(control) {
  if (control.type === "range") return JSON.parse(control.dataset.labels)[control.value];
  return control.type === "checkbox" ? control.checked : control.value;
}

document.addEventListener("click", event => {
  const {target, detail} = event;
  // By the second click of a double click, another button may have moved under the pointer.
  if (detail > 1 && target.matches("button:not(.again)")) event.preventDefault();
  else if (target.closest("button[data-do]")) sendFrom(target.closest("button"), target.closest("button").value || null);
  // The address holds the question, so a link within the page must not change it.
  else if (target.matches("[data-jump]")) event.preventDefault(), byId("answering").scrollIntoView();
});
document.addEventListener("change", ({target}) => {
  target.isEdited = false;
  if (target.matches("[data-do]")) sendFrom(target, valueOf(target));
  if (target.querySelector("option[hidden]")) target.value = "";
});
document.addEventListener("input", ({target}) => {
  target.isEdited = true;
  if (target.type === "range") target.nextElementSibling.value = valueOf(target);
  // An empty box takes its value away, which should not happen halfway through typing another.
  if (target.matches("[data-live]") && (target.value.trim() || target.type === "search")) afterTyping(() => sendFrom(target, target.value));
}, true);
document.addEventListener("submit", event => {
  event.preventDefault();
  sendFrom(event.target, Object.fromEntries(new FormData(event.target)));
});
editor.addEventListener("input", () => afterTyping(() => {
  if (byId("workspace").dataset.tab === "game") return send("game", "yaml", null, editor.value);
  if (history.state) keep({...history.state, document: history.state.document.with(0, editor.value)});
  send("text", "yaml", null, editor.value);
}), true);

// The browser holds the whole question for a reload. The address holds only what may be shared.
function keep(state, address = location.href) {
  history.replaceState(state, "", address);
}

byId("copy").onclick = async () => {
  if (link) await navigator.clipboard.writeText(location.origin + location.pathname + link);
  byId("copied").textContent = link
    ? "Copied. It opens wherever the app runs on this port."
    : "This question is too large for a link. Download the YAML.";
};

function showFacts(facts, settled) {
  byId("workspace").dataset.tab = facts.tab;
  byId("workspace").ariaBusy = !settled || !!typing;
  byId("workspace").dataset.trying = facts.is_trying;
  byId("csv").disabled = !facts.has_table;
  if (facts.link !== link) byId("copied").textContent = "";
  if (facts.opened !== opened) byId("answering").scrollTop = 0;
  ({link, opened} = facts);
  byId("copy").disabled = link === null;
  if (settled) keep(facts.kept, location.pathname + (link ?? ""));
  const {text} = facts;
  editor.initPromise.then(() => {
    if (settled && facts.events === sent && !typing && editor.value !== text) editor.value = text;
    editor.querySelectorAll(".pce-line").forEach((line, n) => line.classList.toggle("wrong", facts.lines.includes(n + 1)));
  });
}

Shiny.addCustomMessageHandler("show", ({regions, facts}) => {
  const settled = !facts || facts.events === sent;
  for (const [id, html] of Object.entries(regions)) morph(byId(id), html, settled);
  if (facts) showFacts(facts, settled);
});
Shiny.addCustomMessageHandler("download", ({name, text}) => {
  const href = URL.createObjectURL(new Blob([text], {type: "application/octet-stream"}));
  Object.assign(document.createElement("a"), {href, download: name}).click();
});

const narrow = matchMedia("(max-width: 40rem)");
const begin = () => send("begin", "", narrow.matches, history.state ?? location.hash);
narrow.onchange = () => send("resize", "", narrow.matches);
Shiny.initializedPromise.then(begin);
addEventListener("hashchange", begin);
$(document).on("shiny:disconnected", () => byId("gone").hidden = false);
