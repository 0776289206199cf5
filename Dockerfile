# docs/hosting.md has the commands to build and run this.
FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[postgres]' \
    && install /src/deploy/keep-running.sh /usr/local/bin/keep-running \
    && useradd --system --uid 10001 wildcard \
    && install -d -o wildcard -m 700 /var/lib/wildcard

USER wildcard
WORKDIR /var/lib/wildcard
VOLUME /var/lib/wildcard
CMD ["keep-running", "wildcard"]
