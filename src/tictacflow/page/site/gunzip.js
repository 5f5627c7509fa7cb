/** @param {Blob} file One of the site's `.bin` files, which the build has gzipped. */
export function gunzip(file) {
  return new Response(file.stream().pipeThrough(new DecompressionStream("gzip")));
}
