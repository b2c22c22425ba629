package main

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/sternhalma/sternhalma/internal/archive"
)

// importProgress counts games and bytes, and shows them on standard error: as a bar on a terminal, and otherwise in lines.
type importProgress struct {
	added, present, refused int

	size  int64 // or -1
	read  atomic.Int64
	bar   *progressbar.ProgressBar
	every time.Duration
	shown time.Time
}

func newImportProgress(size int64) *importProgress {
	p := &importProgress{size: size, every: time.Second, shown: time.Now()}
	if size != 0 && term.IsTerminal(int(os.Stderr.Fd())) {
		p.every = 100 * time.Millisecond
		p.bar = progressbar.NewOptions64(size, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowBytes(true),
			progressbar.OptionSetWidth(30), progressbar.OptionSetSpinnerChangeInterval(0))
	}
	return p
}

// Write counts bytes that were read. It alone may be called from another goroutine.
func (p *importProgress) Write(b []byte) (int, error) {
	p.read.Add(int64(len(b)))
	return len(b), nil
}

func (p *importProgress) count(o archive.Outcome) {
	switch {
	case o.Refusal != "":
		p.refused++
	case o.Added:
		p.added++
	default:
		p.present++
	}
	if time.Since(p.shown) >= p.every {
		p.shown = time.Now()
		p.show()
	}
}

func (p *importProgress) games() int { return p.added + p.present + p.refused }

func (p *importProgress) show() {
	games, read := p.games(), p.read.Load()
	if p.size > 0 {
		read = min(read, p.size-1) // reading is ahead of storing, and a file may grow
	}
	switch {
	case p.bar != nil:
		p.bar.Describe(fmt.Sprintf("%d games", games))
		_ = p.bar.Set64(read)
	case p.size > 0:
		fmt.Fprintf(os.Stderr, "read %d games (%d%%)\n", games, 100*read/p.size)
	default:
		fmt.Fprintf(os.Stderr, "read %d games\n", games)
	}
}

// printf writes a line on standard output, where the bar may be.
func (p *importProgress) printf(format string, args ...any) {
	p.hide()
	fmt.Printf(format, args...)
}

// hide takes the bar off the screen, until it is next shown.
func (p *importProgress) hide() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
