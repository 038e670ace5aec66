// Not TypeScript, which Next would have to compile at every start.

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // Wardlab has no pictures to resize, and the service that does so answers anyone.
  // Even when off, it would make a cache in Wardlab's own folder, which may be read-only.
  images: { unoptimized: true, maximumDiskCacheSize: 0 },
  // `npm test` checks the types; doing it again here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ['@resvg/resvg-js', 'docx', 'pdfmake', 'pg', 'pg-boss', 'piscina'],
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'Referrer-Policy', value: 'same-origin' },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
      ],
    },
  ],
};

export default config;
