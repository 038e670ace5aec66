/** The encodings that an admin is offered. `--encoding` takes any other that iconv-lite knows. */
export const ENCODINGS = {
  'utf-8': 'Unicode (UTF-8)',
  'windows-1252': 'Western European (Windows-1252, Latin-1)',
  macintosh: 'Western European (Mac)',
  cp850: 'Western European (DOS)',
  'windows-1250': 'Central European (Windows-1250)',
  'iso-8859-2': 'Central European (Latin-2)',
  'windows-1257': 'Baltic (Windows-1257)',
  'windows-1254': 'Turkish (Windows-1254)',
  'windows-1253': 'Greek (Windows-1253)',
  'windows-1251': 'Cyrillic (Windows-1251)',
  'koi8-r': 'Cyrillic (KOI8-R)',
  'windows-1255': 'Hebrew (Windows-1255)',
  'windows-1256': 'Arabic (Windows-1256)',
  'windows-874': 'Thai (Windows-874)',
  'windows-1258': 'Vietnamese (Windows-1258)',
  gb18030: 'Chinese, simplified (GBK, GB18030)',
  big5: 'Chinese, traditional (Big5)',
  shift_jis: 'Japanese (Shift JIS)',
  'euc-jp': 'Japanese (EUC-JP)',
  'euc-kr': 'Korean (EUC-KR, CP949)',
  'utf-16le': 'Unicode (UTF-16)',
} as const;

export type Encoding = keyof typeof ENCODINGS;
