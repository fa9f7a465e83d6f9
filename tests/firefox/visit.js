// Runs in Firefox: uses the site in the frame as an analyst would, and posts what it downloaded.
const wanted = new URLSearchParams(location.search);
const frame = document.querySelector("iframe");

async function shown(selector, text = "") {
  for (;;) {
    const all = [...frame.contentDocument.querySelectorAll(selector)];
    const found = all.find((element) => element.textContent.includes(text));
    if (found) return found;
    await new Promise((done) => setTimeout(done, 20));
  }
}

async function exported(table) {
  const { URL, HTMLAnchorElement, document } = frame.contentWindow;
  const saved = new Promise((done) => (URL.createObjectURL = (blob) => (done(blob), "#")));
  HTMLAnchorElement.prototype.click = () => {};
  if (!document.querySelector("[data-export]")) (await shown("button", "Export")).click();
  (await shown(`[data-export=${table}]`)).click();
  return (await saved).text();
}

async function visit() {
  frame.src = wanted.get("site");
  await shown("input[type=file]");
  const { DataTransfer, File, location } = frame.contentWindow;
  const [input, chosen] = [await shown("input[type=file][multiple]"), new DataTransfer()];
  chosen.items.add(new File([await (await fetch(wanted.get("file"))).blob()], "orders"));
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  await shown("body[data-state=ready]");

  const charts = { Lags: "lag-trend", Balances: "sales", Overview: "balance" };
  for (const [tab, chart] of Object.entries(charts)) {
    (await shown("[role=tab]", tab)).click();
    await shown(`[data-chart=${chart}] svg text`);
  }
  const tables = {};
  for (const table of ["snapshot", "balances", "lags"]) tables[table] = await exported(table);
  const filter = { dimension: "product", values: [wanted.get("product")] };
  location.hash = `filters=${JSON.stringify([filter])}`;
  await shown(".chips > *");
  return { tables, filtered: await exported("snapshot") };
}

const outcome = await visit().catch((error) => ({ error: `${error}` }));
await fetch(wanted.get("report"), {
  method: "POST",
  mode: "no-cors",
  body: JSON.stringify(outcome),
});
