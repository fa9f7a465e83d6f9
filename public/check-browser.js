// Tells a browser that is too old so, in place of a blank page. Old browsers must be able to run
// this file, so it has no newer syntax. `tools/finish-site.js` fills in the words.
(function () {
  /** @type {Record<string, { title: string, tooOld: string, noWebAssembly: string }>} */
  var catalogues = JSON.parse("WORDS_JSON");

  // (module (func (result v128) v128.const 0)), which is valid only with SIMD.
  // prettier-ignore
  var SIMD = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 22, 1, 20, 0, 253, 12,
    0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 11,
  ];

  /** Each browser's last needed feature stands for the rest, which it had earlier. */
  function isRecent() {
    var isSafariRecent = WebAssembly.validate(new Uint8Array(SIMD));
    var isChromeRecent = CSS.supports("color", "color-mix(in srgb, red, blue)");
    var isFirefoxRecent = CSS.supports("selector(:has(a))");
    return isSafariRecent && isChromeRecent && isFirefoxRecent;
  }

  var hasWebAssembly = typeof WebAssembly === "object";
  if (hasWebAssembly && isRecent()) return;

  var asked = String(navigator.language).split("-")[0].toLowerCase();
  var language = asked in catalogues ? asked : "en";
  var words = catalogues[language];
  document.documentElement.lang = language;

  var message = document.body.appendChild(document.createElement("main"));
  // The page looks for this id, and then doesn't start.
  message.id = "unsupported";
  message.appendChild(document.createElement("h1")).textContent = words.title;
  var advice = message.appendChild(document.createElement("p"));
  advice.textContent = hasWebAssembly ? words.tooOld : words.noWebAssembly;
  document.body.setAttribute("data-state", "failed");
})();
