FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o sternhalma ./cmd/sternhalma

# The image holds no PostgreSQL: give it DATABASE_URL. Alpine brings root
# certificates, and wget for the health check.
FROM alpine:3.23
COPY --from=build /src/sternhalma /usr/local/bin/sternhalma
USER 65532:65532
ENV STERNHALMA_ADDR=:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=30s \
    CMD wget -q -O /dev/null "http://127.0.0.1:${STERNHALMA_ADDR##*:}/healthz"
ENTRYPOINT ["sternhalma"]
CMD ["serve"]
