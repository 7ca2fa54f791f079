package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"haplab/internal/host/hosting"
)

var serveVerb = verb{
	name:    "serve",
	usage:   "[flags]",
	summary: "Serve the playground on this machine",
	run:     runServe,
}

func runServe(c *call) error {
	port := c.flags.Uint("port", 8080, "`PORT` on 127.0.0.1; 0 picks a free one")
	dir := c.flags.String("site", "", "`DIR` of the built site (default: the one installed with this program)")
	if err := c.parseFlagsOnly(); err != nil {
		return err
	}
	if *port > 65535 {
		return wrongCall("--port %d: want at most 65535", *port)
	}
	site, err := findSite(*dir)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(int(*port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port with --port", err)
	}
	fmt.Fprintf(c.stdout, "Serving the playground at http://%s/\n", listener.Addr())

	server := &http.Server{Handler: hosting.Handler(site), ReadHeaderTimeout: 10 * time.Second}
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
