// Says so if the browser lacks what the studio needs. Written for any browser, as it must run where the rest cannot.

if (!(window.CSS && CSS.supports("color", "light-dark(red, red)") && "popover" in document.body)) {
  document.body.textContent =
    "This browser is too old for the studio. Open this address in Chrome or Edge 123, Firefox 125, Safari 17.5 or a later one.";
  document.body.style.cssText = "margin: 20vh auto; max-width: 32em; background: #fff; color: #000";
}
