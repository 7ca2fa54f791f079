package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
	"time"

	"haplab/internal/host/hosting"
)

var serveVerb = verb{
	name:    "serve",
	usage:   "[--watch] [flags]",
	summary: "Serve the playground on this machine, or follow a project in it",
	run:     runServe,
}

// serveOptions holds the flags of serve that name no input.
type serveOptions struct {
	port  uint
	site  string
	watch bool
}

func (c *call) serveFlags() (*inputs, *serveOptions) {
	options := &serveOptions{}
	c.flags.UintVar(&options.port, "port", 8080, "`PORT` on 127.0.0.1; 0 picks a free one")
	c.flags.StringVar(&options.site, "site", "", "`DIR` of the built site (default: the one installed with this program)")
	c.flags.BoolVar(&options.watch, "watch", false, "open the project, or the inputs that the flags name, and follow the files as they are saved")
	return c.sharedInputFlags(), options
}

// parseServe reads the project only for --watch.
func (c *call) parseServe() (*serveOptions, error) {
	in, options := c.serveFlags()
	words, err := c.parseArgs()
	switch {
	case err != nil:
		return nil, err
	case len(words) > 0:
		return nil, wrongCall("unexpected argument %q", words[0])
	case options.port > 65535:
		return nil, wrongCall("--port %d: want at most 65535", options.port)
	case options.watch:
		if err := c.applyProject(nil); err != nil {
			return nil, err
		}
		return options, c.checkWatchable(in)
	}
	for _, name := range slices.Sorted(maps.Keys(c.given)) {
		if !slices.Contains([]string{"port", "site", "watch"}, name) {
			return nil, wrongCall("%s needs --watch", dashed(name))
		}
	}
	return options, nil
}

func runServe(c *call) error {
	options, err := c.parseServe()
	if err != nil {
		return err
	}
	site, err := findSite(options.site)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(options.port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	handler, query := hosting.Handler(site), ""
	if options.watch {
		handler, query = (&hosting.Project{Load: c.loadWatched}).Handler(handler), hosting.WatchQuery
	}
	fmt.Fprintf(c.stdout, "Serving the playground at http://%s/%s\n", listener.Addr(), query)

	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	ctx, stop := signal.NotifyContext(c.ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// findSite looks where an installation and a checkout keep the site, unless a folder is named.
func findSite(named string) (string, error) {
	candidates := []string{named}
	if named == "" {
		candidates = installed("site", "dist")
	}
	if dir := holding(candidates, "index.html"); dir != "" {
		return dir, nil
	}
	return "", fmt.Errorf("found no built site in %q; run `make build`, or name its folder with --site", candidates)
}
