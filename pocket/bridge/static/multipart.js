// A form with files as a request's body. WebKit can't read such a body that it has encoded itself.

const quoted = (name) => `"${name.replace(/["\\\r\n]/g, encodeURIComponent)}"`;

export async function multipart(fields) {
  const boundary = crypto.randomUUID();
  const parts = [];
  for (const [name, value] of fields) {
    const isFile = value instanceof File;
    parts.push(
      `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`,
      isFile ? `; filename=${quoted(value.name)}\r\n\r\n` : "\r\n\r\n",
      isFile ? await value.arrayBuffer() : value, // iOS can lose a file that the page hasn't read
      "\r\n",
    );
  }
  const type = `multipart/form-data; boundary=${boundary}`;
  return new Blob([...parts, `--${boundary}--\r\n`], { type });
}
