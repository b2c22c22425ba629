package main

import (
	"github.com/sternhalma/sternhalma/internal/notify"
	"github.com/sternhalma/sternhalma/internal/server"
)

// webhookFlags say where a server posts webhooks, and which.
type webhookFlags struct {
	WebhookURL    string   `env:"STERNHALMA_WEBHOOK_URL" placeholder:"URL" help:"Where to post webhooks. Give every replica the same."`
	WebhookSecret string   `env:"STERNHALMA_WEBHOOK_SECRET" placeholder:"SECRET" help:"The key that signs webhooks: whsec_ and 24 to 64 bytes in base64. While you change it, give the new and the old with a space between. Prefer the variable, which other users cannot see."`
	WebhookTypes  []string `env:"STERNHALMA_WEBHOOK_TYPES" default:"your_turn,invited,finished" help:"The webhooks to post, separated by commas, or all. The others are aborted, declined, offer, token_revoked, player_deleted and tournament_finished."`
}

// config returns a service's configuration with just its webhooks set.
func (f webhookFlags) config() (cfg server.ServiceConfig, err error) {
	if cfg.Webhook, err = notify.NewSender(f.WebhookURL, f.WebhookSecret); err != nil {
		return cfg, err
	}
	cfg.WebhookTypes, err = notify.ParseTypes(f.WebhookTypes)
	if cfg.Webhook == nil {
		cfg.WebhookTypes = nil // nothing would ever take them off the queue
	}
	return cfg, err
}

// ignoredWebhookFlags are accepted by admin, so that existing scripts keep working. It reads the webhook types from the database.
type ignoredWebhookFlags struct {
	WebhookURL    string `env:"STERNHALMA_WEBHOOK_URL" placeholder:"URL" help:"Ignored: changes cause the webhooks that the server is set to send."`
	WebhookSecret string `env:"STERNHALMA_WEBHOOK_SECRET" placeholder:"SECRET" help:"Ignored."`
	WebhookTypes  string `env:"STERNHALMA_WEBHOOK_TYPES" placeholder:"TYPES" help:"Ignored."`
}
