const body = document.querySelector("tbody");
const headings = [...document.querySelectorAll("th")];
const order = new Intl.Collator("en", { numeric: true });
for (const [column, heading] of headings.entries()) {
  heading.querySelector("button").onclick = () => {
    const way = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const key = (row) => row.cells[column].dataset.key ?? row.cells[column].textContent;
    body.append(...[...body.rows].sort((a, b) => way * order.compare(key(a), key(b))));
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", way > 0 ? "ascending" : "descending");
  };
}
