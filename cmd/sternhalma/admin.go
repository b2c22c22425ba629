package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/sternhalma/sternhalma/api"
	"github.com/sternhalma/sternhalma/api/client"
	"github.com/sternhalma/sternhalma/internal/platform/localpg"
	"github.com/sternhalma/sternhalma/internal/platform/terminal"
)

type adminCommand struct {
	Database databaseFlags `embed:""`
	JSON     bool          `name:"json" help:"Print JSON, as the routes under /v1/admin do."`

	Reports        reportsCommand        `cmd:"" help:"List the open reports, newest first."`
	Resolve        resolveCommand        `cmd:"" help:"Mark a report as dealt with."`
	Reopen         resolveCommand        `cmd:"" help:"Open a resolved report again."`
	Find           findCommand           `cmd:"" help:"List the players with a word in their name or username that starts so."`
	Show           showCommand           `cmd:"" help:"Show a player, with their devices, games, opponents and the reports about them."`
	Rename         renameCommand         `cmd:"" help:"Change a player's name or username."`
	LockName       setCommand            `cmd:"" help:"Keep a player from changing their name and username."`
	UnlockName     setCommand            `cmd:"" help:"Let a player change them again."`
	Ban            setCommand            `cmd:"" help:"Shut a player out. They leave or resign their games."`
	Unban          setCommand            `cmd:"" help:"Let a banned player back in."`
	Password       passwordCommand       `cmd:"" help:"Give a player a new password, revoke their tokens, and remove their identities and email address."`
	Token          tokenCommand          `cmd:"" help:"Print a new token for a player."`
	Delete         deleteCommand         `cmd:"" help:"Delete a player's account for good."`
	Game           gameCommand           `cmd:"" help:"Show a game, with its messages if a report names it."`
	Hide           hideCommand           `cmd:"" help:"Take a game out of public lists and the explorer."`
	Unhide         hideCommand           `cmd:"" help:"Put a hidden game back."`
	RebuildRatings rebuildRatingsCommand `cmd:"" help:"Rate all games again, without hidden games and wins over banned players."`
	Log            logCommand            `cmd:"" help:"List what operators have done, newest first."`

	Tournaments      tournamentsCommand      `cmd:"" help:"List all tournaments, newest first."`
	RenameTournament renameTournamentCommand `cmd:"" help:"Give a tournament a name that its creator cannot change."`
	CancelTournament cancelTournamentCommand `cmd:"" help:"Cancel a tournament. Its live games go on."`
}

// newAdminCommand gives the commands that share a type the values that tell them apart.
func newAdminCommand() adminCommand {
	return adminCommand{
		Resolve:    resolveCommand{resolved: true},
		LockName:   setCommand{update: client.AdminPlayerUpdate{NameLocked: new(true)}},
		UnlockName: setCommand{update: client.AdminPlayerUpdate{NameLocked: new(false)}},
		Ban:        setCommand{update: client.AdminPlayerUpdate{Banned: new(true)}},
		Unban:      setCommand{update: client.AdminPlayerUpdate{Banned: new(false)}},
		Hide:       hideCommand{hidden: true},
	}
}

// adminAPI calls the admin routes. A refusal is an error, so any reply is a success.
type adminAPI = *client.ClientWithResponses

// with opens the database, and calls use with the admin routes of an in-process API, which opens no port.
// Going through them gives the command the same checks and the same JSON as the API.
func (a *adminCommand) with(ctx context.Context, use func(adminAPI) error) error {
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
	return a.Database.withShared(ctx, localpg.Config{MustExist: true}, func(url string) error {
		store, svc, err := openService(ctx, url, log)
		if err != nil {
			return err
		}
		defer store.Close()
		svc.Admin.Source, svc.Admin.Logger = "command", slog.Default() // log would drop the audit lines
		defer svc.Games.Hub.Flush(ctx)

		routes := inProcess{key: rand.Text() + rand.Text()}
		if routes.handler, err = api.New(svc.Services, api.Config{Logger: log, AdminKey: routes.key}); err != nil {
			return err
		}
		caller, err := client.NewClientWithResponses("/", client.WithHTTPClient(routes))
		if err != nil {
			return err
		}
		return use(caller)
	})
}

// inProcess hands requests straight to a handler, with a key that never leaves this process.
type inProcess struct {
	handler http.Handler
	key     string
}

func (p inProcess) Do(request *http.Request) (*http.Response, error) {
	request.Header.Set("Authorization", "Bearer "+p.key)
	if request.Body == nil {
		request.Body = http.NoBody
	}
	reply := httptest.NewRecorder()
	p.handler.ServeHTTP(reply, request)
	if reply.Code < http.StatusBadRequest {
		return reply.Result(), nil
	}
	var problem client.Problem
	switch err := json.Unmarshal(reply.Body.Bytes(), &problem); {
	case request.Context().Err() != nil:
		return nil, errors.New("interrupted; run the same command again to finish")
	case err != nil || reply.Code >= http.StatusInternalServerError:
		return nil, errors.New("it failed, as the log above says; run the same command again to finish")
	}
	return nil, errors.New(terminal.Escape(problem.Detail))
}

// print writes a reply as JSON, or as tables with an empty line between them.
func (a *adminCommand) print(reply json.RawMessage, tables ...table) error {
	if a.JSON {
		return terminal.JSON(os.Stdout, reply)
	}
	for i, t := range tables {
		if i > 0 {
			fmt.Println()
		}
		if err := terminal.Table(os.Stdout, t); err != nil {
			return err
		}
	}
	return nil
}
