package main

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/sternhalma/sternhalma/api"
	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/service"
	"github.com/sternhalma/sternhalma/internal/webhook"
)

type serveCommand struct {
	Addr     string        `env:"STERNHALMA_ADDR" default:"127.0.0.1:8080" help:"The host and port to listen on. Port 0 picks a free one."`
	Database databaseFlags `embed:""`

	CORSOrigins []string `name:"cors-origins" env:"STERNHALMA_CORS_ORIGINS" default:"*" help:"The origins whose pages may call the API, separated by commas."`

	WebhookURL    string `env:"STERNHALMA_WEBHOOK_URL" placeholder:"URL" help:"Where to post your_turn, invited and finished webhooks. Give every replica the same."`
	WebhookSecret string `env:"STERNHALMA_WEBHOOK_SECRET" placeholder:"SECRET" help:"The key that signs webhooks: whsec_ and base64. Prefer the variable, which other users cannot see."`

	LogFormat string     `env:"STERNHALMA_LOG_FORMAT" enum:"text,json" default:"text" help:"The form of the log on standard error: text or json."`
	LogLevel  slog.Level `env:"STERNHALMA_LOG_LEVEL" default:"info" help:"The least that is logged: debug, info, warn or error."`
}

func (c *serveCommand) Run(ctx context.Context) error {
	log := c.logger()
	sender, err := webhook.NewSender(c.WebhookURL, c.WebhookSecret)
	if err != nil {
		return err
	}
	// The port comes before the database: it is the likeliest thing to be wrong, and the quickest to find out.
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", c.Addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	return c.Database.with(ctx, log, func(url string) error {
		return server.Run(ctx, server.Config{
			Listener:    listener,
			DatabaseURL: url,
			Logger:      log,
			API:         api.Config{CORSOrigins: c.CORSOrigins},
			Service:     service.Config{Webhook: sender},
			Ready:       func() { fmt.Printf("Sternhalma is at http://%[1]s (API docs: http://%[1]s/docs)\n", listener.Addr()) },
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
