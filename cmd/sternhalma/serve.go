package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"

	"github.com/sternhalma/sternhalma/api"
	"github.com/sternhalma/sternhalma/internal/chat"
	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/platform/certs"
	"github.com/sternhalma/sternhalma/internal/platform/idtoken"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/server"
)

type serveCommand struct {
	Addr     string        `env:"STERNHALMA_ADDR" placeholder:"ADDR" help:"The host and port to listen on: 127.0.0.1:8080 by default, or :443 with --domain. :8080 lets other machines in, and port 0 picks a free one."`
	Database databaseFlags `embed:""`

	Domain        string `env:"STERNHALMA_DOMAIN" placeholder:"NAME" help:"Serve HTTPS for this name, such as play.example.com, with a certificate that is obtained and renewed for you. Giving it accepts the certificate authority's terms."`
	HTTPAddr      string `name:"http-addr" env:"STERNHALMA_HTTP_ADDR" default:":80" help:"With --domain, the host and port that redirect to HTTPS."`
	ACMEDirectory string `name:"acme-directory" env:"STERNHALMA_ACME_DIRECTORY" default:"https://acme-v02.api.letsencrypt.org/directory" help:"With --domain, the certificate authority."`

	RateLimits     string   `env:"STERNHALMA_RATE_LIMITS" enum:"on,off" default:"on" help:"The limits for each account and address: on, or off for load tests and trusted networks."`
	TrustedProxies []string `env:"STERNHALMA_TRUSTED_PROXIES" placeholder:"CIDR" help:"The proxies whose X-Forwarded-For gives a client's address, separated by commas."`
	MaxWaiting     int      `env:"STERNHALMA_MAX_WAITING" default:"20000" help:"The most long polls and streams at once."`
	MetricsAddr    string   `env:"STERNHALMA_METRICS_ADDR" placeholder:"ADDR" help:"A private host and port for Prometheus metrics and pprof. Off by default."`

	CORSOrigins []string `name:"cors-origins" env:"STERNHALMA_CORS_ORIGINS" default:"*" help:"The origins whose pages may call the API, separated by commas: https://app.example, https://*.example, http://localhost:* or capacitor://localhost. *. matches subdomains at any depth but not the domain itself, and :* any port."`
	WebClient   string   `env:"STERNHALMA_WEB_CLIENT" enum:"on,off" default:"on" help:"The web client at /: on or off."`

	Chat chat.Policy `env:"STERNHALMA_CHAT" enum:"friends,everyone,off" default:"friends" help:"Who may send text at a table: friends (and those who join a private game by its code), everyone or off. All can send fixed phrases."`

	OIDC     []string `name:"oidc" env:"STERNHALMA_OIDC" placeholder:"ISSUER=CLIENT_ID" help:"Whose ID tokens sign players in, such as https://appleid.apple.com=com.example.app. Repeat it, or separate several with commas."`
	AdminKey string   `env:"STERNHALMA_ADMIN_KEY" placeholder:"KEY" help:"The bearer token of the routes under /v1/admin, of 32 characters or more. Prefer the variable, which other users cannot see."`

	Services serviceFlags `embed:""`

	WebhookURL    string   `env:"STERNHALMA_WEBHOOK_URL" placeholder:"URL" help:"Where to post webhooks. Give every replica the same."`
	WebhookSecret string   `env:"STERNHALMA_WEBHOOK_SECRET" placeholder:"SECRET" help:"The key that signs webhooks: whsec_ and 24 to 64 bytes in base64. While you change it, give the new and the old with a space between. Prefer the variable, which other users cannot see."`
	WebhookTypes  []string `env:"STERNHALMA_WEBHOOK_TYPES" default:"your_turn,invited,finished" help:"The webhooks to post, separated by commas, or all. The others are aborted, declined, offer, token_revoked, player_deleted and tournament_finished."`

	LogFormat string     `env:"STERNHALMA_LOG_FORMAT" enum:"text,json" default:"text" help:"The form of the log on standard error: text or json."`
	LogLevel  slog.Level `env:"STERNHALMA_LOG_LEVEL" default:"info" help:"The least that is logged: debug, info, warn or error."`
}

func (c *serveCommand) Run(ctx context.Context) error {
	cfg, err := c.config()
	if err != nil {
		return err
	}
	tuneGC()
	slog.SetDefault(cfg.Logger)
	// The port comes before the database: it is the likeliest thing to be wrong, and the quickest to find out.
	if err := c.listen(ctx, &cfg); err != nil {
		return err
	}
	if direct := c.Database.direct(); direct.url != "" {
		if err := direct.checkAndLog(ctx); err != nil {
			return err
		}
	}
	cfg.Ready = func() {
		if cfg.Domain != nil {
			fmt.Printf("Sternhalma is at %[1]s (API docs: %[1]s/docs), listening on %s\n", cfg.Domain.Origin(), cfg.Listener.Addr())
		} else {
			fmt.Printf("Sternhalma is at http://%[1]s (API docs: http://%[1]s/docs)\n", cfg.Listener.Addr())
		}
	}
	return c.Database.with(ctx, localpg.Config{}, func(url string) error {
		cfg.DatabaseURL, cfg.DirectDatabaseURL = url, c.Database.DirectDatabaseURL
		return server.Run(ctx, cfg)
	})
}

// listen opens every port that the flags ask for.
func (c *serveCommand) listen(ctx context.Context, cfg *server.Config) (err error) {
	addr := "127.0.0.1:8080"
	if cfg.Domain != nil {
		addr = ":443"
	}
	if cfg.Listener, err = listenOn(ctx, cmp.Or(c.Addr, addr), "--addr"); err != nil {
		return err
	}
	if cfg.Domain != nil {
		if cfg.PlainListener, err = listenOn(ctx, c.HTTPAddr, "--http-addr"); err != nil {
			return err
		}
	}
	if c.MetricsAddr != "" {
		if cfg.MetricsListener, err = listenOn(ctx, c.MetricsAddr, "--metrics-addr"); err != nil {
			return err
		}
		slog.InfoContext(ctx, "serving metrics and pprof", "addr", cfg.MetricsListener.Addr().String())
	}
	return nil
}

func listenOn(ctx context.Context, addr, flag string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, listenError(err, flag)
	}
	return listener, nil
}

func listenError(err error, flag string) error {
	if !errors.Is(err, os.ErrPermission) {
		return fmt.Errorf("%w; choose another HOST:PORT with %s", err, flag)
	}
	return fmt.Errorf(`%w; allow ports below 1024 with "sudo setcap cap_net_bind_service=+ep $(command -v sternhalma)", `+
		"or AmbientCapabilities=CAP_NET_BIND_SERVICE in a systemd unit, or choose another HOST:PORT with %s. "+
		"Under sudo, the built-in PostgreSQL would open root's data directory instead of yours", err, flag)
}

// config checks the flags that need no port or database, so that a mistake in one changes nothing.
func (c *serveCommand) config() (cfg server.Config, err error) {
	if c.MaxWaiting < 1 {
		return cfg, errors.New("give a --max-waiting of at least 1")
	}
	if c.Domain != "" {
		if cfg.Domain, err = certs.NewDomain(c.Domain, c.ACMEDirectory); err != nil {
			return cfg, err
		}
	}
	if cfg.Service.Webhook, err = notify.NewSender(c.WebhookURL, c.WebhookSecret); err != nil {
		return cfg, err
	}
	if cfg.Service.WebhookTypes, err = notify.ParseTypes(c.WebhookTypes); err != nil {
		return cfg, err
	}
	if cfg.Service.Webhook == nil {
		cfg.Service.WebhookTypes = nil // nothing would ever take them off the queue
	}
	if cfg.Service.Issuers, err = idtoken.New(c.OIDC); err != nil {
		return cfg, err
	}
	cfg.Service.Chat = c.Chat
	if err := c.Services.configure(&cfg.Service); err != nil {
		return cfg, err
	}
	cfg.Logger = c.logger()
	cfg.API = api.Config{
		CORSOrigins: c.CORSOrigins, WebClient: c.WebClient == "on", RateLimits: c.RateLimits == "on",
		TrustedProxies: c.TrustedProxies, MaxWaiting: c.MaxWaiting, AdminKey: c.AdminKey,
	}
	return cfg, cfg.API.Validate()
}

func (c *serveCommand) logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: c.LogLevel}
	if c.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
