package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// windDown is how long an interrupted command has to say where it got to.
const windDown = 10 * time.Second

type interruptKey struct{}

// interruptible returns a context that Ctrl-C ends, once catchInterrupt has
// been called. Until then Ctrl-C ends the process, as nothing needs tidying.
func interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	return context.WithValue(ctx, interruptKey{}, sync.OnceFunc(func() {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
		go func() {
			<-signals
			signal.Stop(signals) // A second Ctrl-C ends the process at once.
			cancel()
			time.Sleep(windDown)
			os.Exit(int(exitFailure))
		}()
	}))
}

func catchInterrupt(ctx context.Context) {
	if catch, ok := ctx.Value(interruptKey{}).(func()); ok {
		catch()
	}
}
