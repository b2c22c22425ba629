package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sternhalma/sternhalma/internal/apple"
	"github.com/sternhalma/sternhalma/internal/mail"
	"github.com/sternhalma/sternhalma/internal/push"
	"github.com/sternhalma/sternhalma/internal/server"
)

// serviceFlags give access to a mail server, to Google and to Apple.
type serviceFlags struct {
	SMTPURL  string `name:"smtp-url" env:"STERNHALMA_SMTP_URL" placeholder:"URL" help:"The mail server for password resets: smtps://USER:PASSWORD@HOST for TLS on port 465, or smtp:// for STARTTLS on port 587, which a server on localhost need not offer. Prefer the variable, which other users cannot see."`
	MailFrom string `env:"STERNHALMA_MAIL_FROM" placeholder:"ADDRESS" help:"The sender of mails, such as 'My App <play@example.com>'. Mails call the app by that name."`

	FCMKey string `name:"fcm-key" env:"STERNHALMA_FCM_KEY" placeholder:"FILE" help:"The JSON file of a Firebase service account, to push by FCM."`

	AppleKey    string `env:"STERNHALMA_APPLE_KEY" placeholder:"FILE" help:"The .p8 file of a key from Apple, to push by APNs and to revoke a deleted account's Sign in with Apple."`
	AppleKeyID  string `env:"STERNHALMA_APPLE_KEY_ID" placeholder:"ID" help:"That key's id."`
	AppleTeamID string `env:"STERNHALMA_APPLE_TEAM_ID" placeholder:"ID" help:"The id of your team at Apple."`
	APNsTopic   string `name:"apns-topic" env:"STERNHALMA_APNS_TOPIC" placeholder:"BUNDLE_ID" help:"The bundle id of the app to push to with that key."`
	APNsSandbox bool   `name:"apns-sandbox" env:"STERNHALMA_APNS_SANDBOX" help:"Push to development builds of that app, and not to released ones."`
}

// configure needs the issuers to be set.
func (f serviceFlags) configure(cfg *server.ServiceConfig) (err error) {
	if cfg.Mail, err = mail.NewSender(f.SMTPURL, f.MailFrom); err != nil {
		return err
	}
	if f.FCMKey != "" {
		file, err := readKeyFile("--fcm-key", f.FCMKey)
		if err != nil {
			return err
		}
		if cfg.Push.FCM, err = push.NewFCM(file); err != nil {
			return err
		}
	}
	return f.configureApple(cfg)
}

func (f serviceFlags) configureApple(cfg *server.ServiceConfig) error {
	pushes := f.APNsTopic != "" || f.APNsSandbox
	if !pushes && f.AppleKey+f.AppleKeyID+f.AppleTeamID == "" {
		return nil
	}
	file, err := readKeyFile("--apple-key", f.AppleKey)
	if err != nil {
		return err
	}
	key, err := apple.ParseKey(file, f.AppleKeyID, f.AppleTeamID)
	if err != nil {
		return err
	}
	if pushes {
		if cfg.Push.APNs, err = push.NewAPNs(key, f.APNsTopic, f.APNsSandbox); err != nil {
			return err
		}
	}
	if slices.Contains(cfg.Issuers.Names(), apple.Issuer) {
		cfg.Apple, err = apple.New(key)
	} else if !pushes {
		err = fmt.Errorf("--apple-key needs --apns-topic, or --oidc %s=CLIENT_ID", apple.Issuer)
	}
	return err
}

// readKeyFile keeps the path out of its error, since it may be the key itself, given by mistake.
func readKeyFile(flag, path string) ([]byte, error) {
	file, err := os.ReadFile(path) //nolint:gosec // the operator names it
	if err != nil {
		return nil, fmt.Errorf("%s must name a file that can be read: %w", flag, errors.Unwrap(err))
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	return text, err
}
