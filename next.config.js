/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run check` checks the types, with a compiler that Next cannot drive.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  experimental: { serverActions: { bodySizeLimit: "10mb" } },
};
