// Sphinx cuts a search result's excerpt from all of a page's text. Give it the prose alone.
if (typeof Search !== "undefined") {
  const wholeText = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const part of page.querySelectorAll(".no-search, article .highlight")) part.remove();
    return wholeText(page.documentElement.outerHTML, anchor);
  };
}
