FROM node:22-slim AS build
WORKDIR /app
COPY .npmrc LICENSE next.config.js package.json package-lock.json postcss.config.js tsconfig.json ./
COPY app app
COPY components components
COPY core core
COPY messages messages
COPY presets presets
COPY prisma prisma
COPY public public
COPY scripts scripts
COPY server server
COPY templates templates
RUN node scripts/ready.js
# The optional packages are compilers and Prisma's command line, which only the build needs.
# The exception is in @img: the code that checks uploaded pictures.
RUN mv node_modules/@img kept && npm prune --omit=dev --omit=optional --ignore-scripts && rm -rf node_modules/@img && mv kept node_modules/@img
# Nor does a server read source maps, the build's cache, or Prisma's code for other databases.
RUN find node_modules -type f -name '*.map' -delete && rm -rf .next/cache
RUN find node_modules/@prisma/client/runtime -name 'query_compiler_*' ! -name '*.postgresql.*' -delete

FROM node:22-slim
WORKDIR /app
COPY --from=build /app .
RUN install -d -o node -g node /data && ln -s /app/dist/milliner.js /usr/local/bin/milliner
ENV HOST=0.0.0.0 MILLINER_DATA=/data METRICS_PORT=9464
USER node
EXPOSE 3000
CMD ["milliner", "serve"]
