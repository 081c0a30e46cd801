/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run check` checks the types, with a compiler that Next cannot drive.
  typescript: { ignoreBuildErrors: true },
  // `npm run dev` prints this address, and Next would otherwise reload only for "localhost".
  allowedDevOrigins: ["127.0.0.1"],
  images: { unoptimized: true },
  experimental: { serverActions: { bodySizeLimit: "10mb" } },
};
