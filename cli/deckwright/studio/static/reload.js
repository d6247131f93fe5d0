// For `render --watch`: loads the page again when the sheets are newer than it is.

const shown = new URL(import.meta.url).searchParams.get("news");
new EventSource("news").addEventListener("message", (event) => {
  if (event.data !== shown) location.reload();
});
