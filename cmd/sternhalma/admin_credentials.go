package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/sternhalma/sternhalma/api/client"
)

// passwordCommand takes no password as an argument, which other users and the shell's history would see.
type passwordCommand struct {
	playerArgument

	Stdin    bool    `help:"Read the password from standard input. Otherwise one is generated and printed."`
	Username *string `placeholder:"USERNAME" help:"The username to go with it, for a player who has none."`
}

func (c *passwordCommand) Run(ctx context.Context, a *adminCommand) error {
	if c.Stdin {
		password, err := readPassword(ctx)
		if err != nil {
			return err
		}
		return a.updatePlayer(ctx, c.Player, client.AdminPlayerUpdate{Username: c.Username, Password: &password})
	}
	password := rand.Text()
	return a.withPlayer(ctx, c.Player, func(routes adminAPI, id string) error {
		r, err := routes.AdminUpdatePlayerWithResponse(ctx, id, client.AdminPlayerUpdate{Username: c.Username, Password: &password})
		if err != nil {
			return err
		}
		reply, err := json.Marshal(struct { //nolint:gosec // the operator has to pass it on
			*client.AdminPlayer
			Password string `json:"password"`
		}{r.JSON200, password})
		if err != nil {
			return err
		}
		return a.print(reply, append(accountTable(r.JSON200), []string{"Password", password}))
	})
}

// readPassword returns the one line on standard input. A terminal does not echo it.
func readPassword(ctx context.Context) (string, error) {
	const maxBytes = 4096 // far over the longest password, so one that is cut off here is still refused
	read := func() ([]byte, error) { return io.ReadAll(io.LimitReader(os.Stdin, maxBytes)) }
	stdin := int(os.Stdin.Fd())
	if state, err := term.GetState(stdin); err == nil {
		fmt.Fprint(os.Stderr, "New password: ")
		defer fmt.Fprintln(os.Stderr)
		defer func() { _ = term.Restore(stdin, state) }() // after an interrupt too
		read = func() ([]byte, error) { return term.ReadPassword(stdin) }
	}
	var input []byte
	done := make(chan error, 1)
	go func() {
		var err error
		input, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return "", errors.New("interrupted; nothing was changed")
	case err := <-done:
		if err != nil {
			return "", err
		}
	}
	password := strings.TrimRight(string(input), "\r\n")
	if !utf8.ValidString(password) || strings.ContainsAny(password, "\r\n") {
		return "", errors.New("the password must be one line of UTF-8")
	}
	return password, nil
}

type tokenCommand struct {
	Player     string  `arg:"" optional:"" help:"The player's id, username or name."`
	ExternalID *string `name:"external-id" placeholder:"ID" help:"In place of a player, an app's own id for its user. Its first use makes a player."`
	Name       *string `placeholder:"NAME" help:"With --external-id, the name of a new player."`
	Device     *string `placeholder:"NAME" help:"What the player's list of devices calls the token."`
}

func (c *tokenCommand) Run(ctx context.Context, a *adminCommand) error {
	if external := c.Player == ""; external != (c.ExternalID != nil) || external != (c.Name != nil) {
		return errors.New("give either a player, or --external-id and --name")
	}
	return a.with(ctx, func(routes adminAPI) error {
		id, err := optionalPlayerID(ctx, routes, c.Player)
		if err != nil {
			return err
		}
		r, err := routes.AdminCreateTokenWithResponse(ctx, client.AdminSignIn{PlayerID: id, ExternalID: c.ExternalID, Name: c.Name, Device: c.Device})
		if err != nil {
			return err
		}
		return a.print(r.Body, append(profileTable(r.JSON201.Player), []string{"Token", r.JSON201.Token}))
	})
}
