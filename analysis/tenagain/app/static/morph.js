// Brings a part of the page up to date in place, so that focus, typing and open tables survive.

// While `settled` is false, the HTML is older than what the user has done, and the controls keep their values.
function morph(element, html, settled) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  morphChildren(element, fresh.content, settled);
}

function morphChildren(old, fresh, settled) {
  const wanted = [...fresh.childNodes], ids = new Set(wanted.map(node => node.id));
  for (const node of [...old.children]) if (node.id && !ids.has(node.id)) node.remove();
  let here = old.firstChild;
  for (const node of wanted) {
    const match = node.id ? [...old.children].find(one => one.id === node.id) : !here?.id && here;
    if (match && match.nodeName === node.nodeName && node.nodeName !== "svg") {
      while (here && here !== match && !here.id) [here] = [here.nextSibling, here.remove()];
      if (here === match) here = here.nextSibling; else old.insertBefore(match, here);
      morphNode(match, node, settled);
    } else {
      old.insertBefore(node, here);
    }
  }
  while (here) [here] = [here.nextSibling, here.remove()];
}

function morphNode(old, fresh, settled) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const before = old.value, after = fresh.value;
  for (const {name} of [...old.attributes]) if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const {name, value} of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old, fresh, settled);
  if (!old.matches("input, select, textarea")) return;
  const isDraft = old.matches(".draft, form *"), isTyping = old.isEdited && old === document.activeElement;
  const isKept = isDraft || isTyping || !settled || old.parentElement.querySelector(".error p") && old.type.startsWith("text");
  const value = isKept && (old.type !== "select-one" || [...old.options].some(one => one.value === before)) ? before : after;
  if (old.value !== value) old.value = value;
  if (settled) old.checked = fresh.checked;
}
