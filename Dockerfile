# Untried: no Docker engine was at hand. docs/installing.md says what was checked without one.
FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm pack --loglevel=warn && mkdir /app && tar -xzf wardlab-*.tgz --strip-components=1 -C /app
# The lock file's versions. Without --legacy-peer-deps, test tools stay as optional peers.
RUN npm prune --omit=dev --legacy-peer-deps --ignore-scripts --no-audit --no-fund && mv node_modules /app

FROM node:22-bookworm-slim
COPY --from=build /app /app
RUN ln -s /app/scripts/wardlab.mjs /usr/local/bin/wardlab && install -d -m 700 -o node -g node /data
USER node
WORKDIR /data
ENV WARDLAB_HOME=/data WARDLAB_HOST=0.0.0.0 WARDLAB_LOG_FORMAT=json
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:3000/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["wardlab"]
CMD ["start"]
