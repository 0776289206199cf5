# docs/hosting.md has the commands to build and run this.
FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[postgres]' \
    && install /src/deploy/keep-running.sh /usr/local/bin/keep-running \
    && useradd --system --uid 10001 wildcard \
    && install -d -o wildcard -m 700 /var/lib/wildcard

# The expert's network is too small to gain from NumPy's threads.
ENV OPENBLAS_NUM_THREADS=1
USER wildcard
WORKDIR /var/lib/wildcard
VOLUME /var/lib/wildcard
CMD ["keep-running", "wildcard"]
