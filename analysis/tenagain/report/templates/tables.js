// Long tables get a drop-down for each label, and headers that sort. Without this script they are plain tables.
function addFilters(table, headers, rows) {
  const filters = Object.assign(document.createElement("div"), {className: "filters"});
  headers.forEach((header, column) => {
    const labels = [...new Set(rows.map(row => row.cells[column].textContent))];
    if (rows[0].cells[column].tagName !== "TH" || !labels[1] || labels.some(one => one.length > 120)) return;
    const select = Object.assign(document.createElement("select"), {ariaLabel: header.textContent, column});
    select.append(new Option(`${header.textContent}: all`), ...labels.map(label => new Option(label)));
    filters.append(select);
  });
  filters.onchange = () => {
    const chosen = [...filters.children].filter(select => select.selectedIndex);
    const fits = (row, select) => row.cells[select.column].textContent === select.selectedOptions[0].textContent;
    for (const row of rows) row.hidden = !chosen.every(select => fits(row, select));
  };
  table.parentElement.before(filters);
}

function addSorting(table, headers, rows) {
  headers.forEach((header, column) => {
    const button = Object.assign(document.createElement("button"), {textContent: header.textContent});
    header.replaceChildren(button);
    button.onclick = () => {
      const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      headers.forEach(other => other.removeAttribute("aria-sort"));
      header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
      const text = row => row.cells[column].textContent;
      const number = row => parseFloat(text(row).replace(/^[\x3c>]/, ""));
      const order = (a, b) => number(a) - number(b) || text(a).localeCompare(text(b), "en", {numeric: true});
      table.tBodies[0].append(...rows.sort((a, b) => !text(a) - !text(b) || sign * order(a, b)));
    };
  });
}

// Labels stay in view while the numbers scroll past, as far as they leave those room.
function pinLabels(table, headers) {
  const room = 0.7 * table.parentElement.clientWidth, widths = headers.map(header => header.offsetWidth);
  let left = 0;
  table.tBodies[0].rows[0].querySelectorAll("th").forEach((_, column) => {
    const fits = room > left + widths[column];
    for (const row of table.rows) {
      row.cells[column].classList.toggle("pinned", fits);
      row.cells[column].style.left = fits ? `${left}px` : "";
    }
    left += widths[column];
  });
}

for (const table of document.querySelectorAll("table:has(tbody tr)")) {
  const headers = [...table.tHead.rows[0].cells], rows = [...table.tBodies[0].rows];
  if (table.matches(".long")) addFilters(table, headers, rows), addSorting(table, headers, rows);
  new ResizeObserver(() => pinLabels(table, headers)).observe(table);
}
