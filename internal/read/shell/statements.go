package shell

import (
	"fmt"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

func (e *evaluator) statements(statements []*syntax.Stmt) {
	for _, statement := range statements {
		e.statement(statement)
	}
}

func (e *evaluator) statement(statement *syntax.Stmt) {
	outer := e.at
	defer func() { e.at = outer }()
	if written := e.written(statement); len(written) > 0 {
		e.at = written[0].Span
		if last := written[len(written)-1]; last.File == e.at.File {
			e.at.End = max(e.at.End, last.End)
		}
	}
	if e.depth == maxDepth {
		if e.mayHaveNames {
			e.giveUp(e.at, fmt.Sprintf("it is nested more than %d levels deep", maxDepth))
		}
		return
	}
	const statementSteps = 10
	if e.spend(statementSteps) {
		e.depth++
		e.redirected(statement)
		e.depth--
	}
}

func (e *evaluator) command(command syntax.Command) {
	switch command := command.(type) {
	case *syntax.CallExpr:
		e.simpleCommand(command)
	case *syntax.DeclClause:
		e.declare(command)
	case *syntax.Block:
		e.statements(command.Stmts)
	case *syntax.Subshell:
		e.isolated(func() { e.statements(command.Stmts) })
	case *syntax.BinaryCmd:
		e.binary(command)
	case *syntax.IfClause:
		e.ifClause(command)
	case *syntax.CaseClause:
		e.caseClause(command)
	case *syntax.ForClause:
		e.forClause(command)
	case *syntax.WhileClause:
		e.whileClause(command)
	case *syntax.FuncDecl:
		if command.Name != nil && command.Body != nil {
			f := function{e.script, command.Body}
			e.functions[command.Name.Value] = f
			e.defined = append(e.defined, f)
		}
	case *syntax.TimeClause:
		if command.Stmt != nil {
			e.statement(command.Stmt)
		}
	case *syntax.TestClause:
		e.test(command.X)
	case *syntax.ArithmCmd, *syntax.LetClause:
		e.forgetCounters(command)
	}
}

// test evaluates the commands inside a [[ condition ]].
func (e *evaluator) test(condition syntax.Node) {
	syntax.Walk(condition, func(node syntax.Node) bool {
		word, isWord := node.(*syntax.Word)
		if isWord {
			e.word(word)
		}
		return e.spend(1) && !isWord
	})
}

// forgetCounters makes the variables in some arithmetic unknown, as it may change them.
func (e *evaluator) forgetCounters(arithmetic syntax.Node) {
	syntax.Walk(arithmetic, func(node syntax.Node) bool {
		word, isWord := node.(*syntax.Word)
		if isWord && syntax.ValidName(word.Lit()) {
			e.set(word.Lit(), plain(e.unknownVariable(word.Lit())))
		}
		return e.spend(1) && !isWord
	})
}

// binary follows a chain of &&, || and | without recursion, as it can be hundreds of commands long.
func (e *evaluator) binary(last *syntax.BinaryCmd) {
	if last.Op == syntax.Pipe || last.Op == syntax.PipeAll {
		outer := e.input
		e.isolated(func() { e.input = e.capture(func() { e.statement(last.X) }) })
		e.isolated(func() { e.statement(last.Y) })
		e.input = outer
		return
	}
	chain := []*syntax.BinaryCmd{last}
	for {
		earlier, ok := chain[len(chain)-1].X.Cmd.(*syntax.BinaryCmd)
		if !ok || earlier.Op != syntax.AndStmt && earlier.Op != syntax.OrStmt {
			break
		}
		chain = append(chain, earlier)
	}
	e.statement(chain[len(chain)-1].X)
	for i, link := range slices.Backward(chain) {
		// What follows "&&" is taken to run, unless that depends on a test or has an alternative.
		previous := link.X
		if i+1 < len(chain) {
			previous = chain[i+1].Y
		}
		if link.Op == syntax.AndStmt && !isTest(previous) {
			e.statement(link.Y)
		} else {
			e.branch(func() { e.statement(link.Y) }, nothing)
		}
	}
}

func isTest(statement *syntax.Stmt) bool {
	switch command := statement.Cmd.(type) {
	case *syntax.TestClause, *syntax.ArithmCmd:
		return true
	case *syntax.CallExpr:
		return len(command.Args) > 0 && slices.Contains([]string{"[", "test", "grep", "command", "which"}, command.Args[0].Lit())
	}
	return false
}

func (e *evaluator) ifClause(clause *syntax.IfClause) {
	var branches []func()
	hasElse := false
	for ; clause != nil; clause = clause.Else {
		body := clause.Then
		e.statements(clause.Cond)
		branches = append(branches, func() { e.statements(body) })
		hasElse = len(clause.Cond) == 0
	}
	if !hasElse {
		branches = append(branches, nothing)
	}
	e.branch(branches...)
}

// caseClause takes only the matching item if the word is a function's argument or a loop's
// item. Any other value may be a default that the caller replaces.
func (e *evaluator) caseClause(clause *syntax.CaseClause) {
	var subjects []text
	e.forEachAlternative(func() { subjects = append(subjects, e.word(clause.Word)) })
	isDecided := len(subjects) == 1 && subjects[0].isAll(particular) && !subjects[0].has(unknown)
	var branches []func()
	for _, item := range clause.Items {
		matches := false
		for _, pattern := range item.Patterns {
			matches = matches || pattern.Lit() == "*"
			if isDecided {
				matcher := e.glob("^(?:", e.word(pattern), ")$", subjects[0])
				isDecided = matcher != nil
				matches = matches || isDecided && matcher.MatchString(subjects[0].String())
			}
		}
		if isDecided && matches {
			e.statements(item.Stmts)
			return
		}
		if !isDecided {
			branches = append(branches, func() { e.statements(item.Stmts) })
		}
		if matches {
			e.branch(branches...)
			return
		}
	}
	e.branch(append(branches, nothing)...)
}

func (e *evaluator) forClause(clause *syntax.ForClause) {
	loop, isList := clause.Loop.(*syntax.WordIter)
	if !isList {
		e.forgetCounters(clause.Loop)
		e.branch(func() { e.statements(clause.Do) }, nothing)
		return
	}
	if loop.Name == nil {
		return
	}
	var items []text
	e.forEachAlternative(func() {
		given, isSet := e.lookUp(arguments)
		switch {
		case loop.InPos.IsValid():
			items = append(items, e.words(loop.Items)...)
		case isSet:
			items = append(items, given.elements...)
		default:
			items = append(items, e.unknownVariable(arguments))
		}
	})
	for _, item := range items {
		if !e.spend(len(item) + 1) {
			return
		}
		if _, _, isGlob := item.cut("*?"); isGlob {
			item = item.marked(unknown)
		}
		e.set(loop.Name.Value, plain(item.marked(particular)))
		e.statements(clause.Do)
	}
}

// whileClause goes through known input line by line. Any other loop is evaluated once.
func (e *evaluator) whileClause(clause *syntax.WhileClause) {
	if e.calls(clause.Cond, "read") && e.input.isKnown() {
		input := e.input
		for input.skipComments(); len(input.text) > 0 && e.spend(1); input.skipComments() {
			left := len(input.text)
			e.statements(clause.Cond)
			e.statements(clause.Do)
			if len(input.text) == left {
				return
			}
		}
		return
	}
	if e.calls(clause.Do, "shift") { // It takes the arguments apart, and one round cannot tell which is which.
		e.set(arguments, nil)
	}
	e.statements(clause.Cond)
	e.branch(func() { e.statements(clause.Do) }, nothing)
}

func (e *evaluator) calls(statements []*syntax.Stmt, name string) (found bool) {
	for _, statement := range statements {
		syntax.Walk(statement, func(node syntax.Node) bool {
			if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == name {
				found = true
			}
			return !found && e.spend(1)
		})
	}
	return found
}
