// Sphinx cuts a search result's excerpt from all of a page's text. Give it the prose alone.
if (typeof Search !== "undefined") {
  const wholeText = Search.htmlToText;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const part of page.querySelectorAll(".no-search, article .highlight")) part.remove();
    return wholeText(page.documentElement.outerHTML, anchor);
  };

  // It is cut round the last keyword that is found. Prefer "rate" to the end of "separate".
  const excerpt = Search.makeSearchSummary;
  Search.makeSearchSummary = (html, keywords, anchor) =>
    excerpt(html, [...keywords, ...Array.from(keywords, (word) => ` ${word}`)], anchor);
}
