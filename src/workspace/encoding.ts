// UTF-16, as Windows tools save it. Gates read it decoded, and no decoded text is ever written back.
export const isWide = (bytes: Buffer): boolean => bytes.length > 1 && [0xfeff, 0xfffe].includes(bytes.readUInt16LE());

export function decode(bytes: Buffer): string {
  if (!isWide(bytes)) return bytes.toString();
  const even = Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % 2)));
  return (even[0] === 0xfe ? even.swap16() : even).toString("utf16le");
}
