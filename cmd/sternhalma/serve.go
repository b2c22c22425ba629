package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/sternhalma/sternhalma/api"
	"github.com/sternhalma/sternhalma/internal/platform/idtoken"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/player"
	"github.com/sternhalma/sternhalma/internal/server"
)

type serveCommand struct {
	Addr     string        `env:"STERNHALMA_ADDR" default:"127.0.0.1:8080" help:"The host and port to listen on. :8080 lets other machines in, and port 0 picks a free one."`
	Database databaseFlags `embed:""`

	RateLimits     string   `env:"STERNHALMA_RATE_LIMITS" enum:"on,off" default:"on" help:"The limits for each account and address: on, or off for load tests and trusted networks."`
	TrustedProxies []string `env:"STERNHALMA_TRUSTED_PROXIES" placeholder:"CIDR" help:"The proxies whose X-Forwarded-For gives a client's address, separated by commas."`
	MaxWaiting     int      `env:"STERNHALMA_MAX_WAITING" default:"20000" help:"The most long polls and streams at once."`
	MetricsAddr    string   `env:"STERNHALMA_METRICS_ADDR" placeholder:"ADDR" help:"A private host and port for Prometheus metrics and pprof. Off by default."`

	CORSOrigins []string `name:"cors-origins" env:"STERNHALMA_CORS_ORIGINS" default:"*" help:"The origins whose pages may call the API, separated by commas: https://app.example, https://*.example, http://localhost:* or capacitor://localhost."`
	WebClient   string   `env:"STERNHALMA_WEB_CLIENT" enum:"on,off" default:"on" help:"The web client at /: on or off."`

	OIDC     []string `name:"oidc" env:"STERNHALMA_OIDC" placeholder:"ISSUER=CLIENT_ID" help:"Whose ID tokens sign players in, such as https://appleid.apple.com=com.example.app. Repeat it, or separate several with commas."`
	AdminKey string   `env:"STERNHALMA_ADMIN_KEY" placeholder:"KEY" help:"The bearer token of the routes under /v1/admin, of 32 characters or more. Prefer the variable, which other users cannot see."`

	Webhooks webhookFlags `embed:""`

	LogFormat string     `env:"STERNHALMA_LOG_FORMAT" enum:"text,json" default:"text" help:"The form of the log on standard error: text or json."`
	LogLevel  slog.Level `env:"STERNHALMA_LOG_LEVEL" default:"info" help:"The least that is logged: debug, info, warn or error."`
}

func (c *serveCommand) Run(ctx context.Context) error {
	if c.MaxWaiting < 1 {
		return errors.New("give a --max-waiting of at least 1")
	}
	tuneGC()
	log := c.logger()
	slog.SetDefault(log)
	features, err := c.Webhooks.config()
	if err != nil {
		return err
	}
	if features.Issuers, err = idtoken.New(c.OIDC); err != nil {
		return err
	}
	if err := player.CheckAdminKey(c.AdminKey); err != nil {
		return err
	}
	// The port comes before the database: it is the likeliest thing to be wrong, and the quickest to find out.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another HOST:PORT with --addr", err)
	}
	var metrics net.Listener
	if c.MetricsAddr != "" {
		if metrics, err = new(net.ListenConfig).Listen(ctx, "tcp", c.MetricsAddr); err != nil {
			return fmt.Errorf("%w; choose another HOST:PORT with --metrics-addr", err)
		}
		log.InfoContext(ctx, "serving metrics and pprof", "addr", metrics.Addr().String())
	}
	if direct := c.Database.direct(); direct.url != "" {
		if err := direct.checkAndLog(ctx); err != nil {
			return err
		}
	}
	return c.Database.with(ctx, localpg.Config{}, func(url string) error {
		return server.Run(ctx, server.Config{
			Listener:          listener,
			DatabaseURL:       url,
			DirectDatabaseURL: c.Database.DirectDatabaseURL,
			MetricsListener:   metrics,
			Logger:            log,
			API: api.Config{
				CORSOrigins: c.CORSOrigins, WebClient: c.WebClient == "on", RateLimits: c.RateLimits == "on",
				TrustedProxies: c.TrustedProxies, MaxWaiting: c.MaxWaiting, AdminKey: c.AdminKey,
			},
			Service: features,
			Ready:   func() { fmt.Printf("Sternhalma is at http://%[1]s (API docs: http://%[1]s/docs)\n", listener.Addr()) },
		})
	})
}

func (c *serveCommand) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
