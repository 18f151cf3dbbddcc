const table = document.querySelector("main table");
const search = document.querySelector("input");
const kind = document.querySelector("select");
const folders = [...table.tBodies];
const scriptsOf = folder => [...folder.rows].slice(1);
const toggleOf = folder => folder.querySelector("button");

// While a filter is set, every match is shown, also in a folder that is closed. A folder that
// begins closed shows its tested scripts until it is clicked.
function show() {
  const words = search.value.toLowerCase().split(/\s+/);
  const isFiltered = search.value !== "" || kind.value !== "";
  let total = 0;
  for (const folder of folders) {
    const isOpen = isFiltered || toggleOf(folder).getAttribute("aria-expanded") === "true";
    let matches = 0;
    for (const row of scriptsOf(folder)) {
      const path = row.dataset.path.toLowerCase();
      const isMatch = words.every(word => path.includes(word))
          && (kind.value === "" || kind.value.split(" ").includes(row.dataset.state));
      const isPreviewed = !folder.dataset.clicked && row.dataset.state !== "untested";
      row.hidden = !(isMatch && (isOpen || isPreviewed));
      matches += isMatch ? 1 : 0;
    }
    folder.hidden = matches === 0;
    total += matches;
  }
  document.querySelector("output").value = isFiltered ? total + " found" : "";
}

// Sorts the folders, and the scripts in each. A row with no rule of the column's kind comes last.
function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const column = heading.cellIndex;
  const compare = (one, other) => {
    const [a, b] = [one, other].map(row => row.cells[column]);
    if (column === 0) {
      return sign * a.textContent.localeCompare(b.textContent, undefined, {numeric: true});
    }
    const [x, y] = [a.dataset.share, b.dataset.share];
    return (x === undefined) - (y === undefined) || sign * (x - y) || 0;
  };
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  for (const folder of folders.sort((one, other) => compare(one.rows[0], other.rows[0]))) {
    folder.append(...scriptsOf(folder).sort(compare));
    table.tFoot.before(folder);
  }
}

for (const folder of folders) {
  const toggle = toggleOf(folder);
  toggle.onclick = () => {
    toggle.setAttribute("aria-expanded", toggle.getAttribute("aria-expanded") !== "true");
    folder.dataset.clicked = "true";
    show();
  };
}
for (const heading of table.tHead.rows[0].cells) {
  heading.onclick = () => sortBy(heading);
}
search.oninput = kind.onchange = show;
show();
