// The data that book_scenes.squeeze put inside this element.
async function unpack(host) {
  const bytes = Uint8Array.from(atob(host.querySelector("script").textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}
