package web_test

import (
	"os"
	"testing"

	"github.com/sternhalma/sternhalma/internal/server"
	"github.com/sternhalma/sternhalma/internal/testkit/apitest"
)

func TestMain(m *testing.M) { os.Exit(apitest.Main(m)) }

func withWebClient(cfg *server.Config) { cfg.API.WebClient = true }
