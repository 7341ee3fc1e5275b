# Who calls each function of an Elixir project, according to the compiler's tracer. It prints a truth file for
# bench/edges.ts.
#
#   cd TREE && elixir .../elixir_callers.exs lib > truth.jsonl
#
# The folders must compile without dependencies. Some files count neither way: those that were not compiled, those that
# call a function's name on a module that is known only at run time, and those that get the call from a macro without
# spelling its name. A protocol's implementations are left out, since the tracer cannot say which one runs.

defmodule Tracer do
  def trace({kind, _, module, name, arity}, env)
      when kind in [:remote_function, :remote_macro, :imported_function, :imported_macro],
      do: note({module, name, arity}, env)

  def trace({kind, _, name, arity}, env) when kind in [:local_function, :local_macro],
    do: note({env.module, name, arity}, env)

  def trace({:on_module, _, _}, env) do
    for {name, arity} <- Module.definitions_in(env.module), not Module.defines?(env.module, {:__impl__, 1}) do
      {:v1, _, meta, _} = Module.get_definition(env.module, {name, arity})
      :ets.insert(:definitions, {{Path.relative_to_cwd(env.file), meta[:line], name}, {env.module, name, arity}})
    end

    :ok
  end

  def trace(_, _), do: :ok

  defp note(callee, env) do
    :ets.insert(:calls, {callee, Path.relative_to_cwd(env.file)})
    :ok
  end
end

Mix.start()
for table <- [:calls, :definitions], do: :ets.new(table, [:bag, :public, :named_table])
files = Enum.flat_map(System.argv(), &Path.wildcard("#{&1}/**/*.ex"))
Code.put_compiler_option(:tracers, [Tracer])
{:ok, _, _} = Kernel.ParallelCompiler.compile(files)

texts = Map.new(files, &{&1, File.read!(&1)})
others = Path.wildcard("**/*.{ex,exs}") -- files
{commit, 0} = System.cmd("git", ["rev-parse", "HEAD"])
IO.puts(~s({"commit": "#{String.trim(commit)}"}))
list = &inspect(&1, limit: :infinity)

# Default arguments give one definition several arities.
for {{file, line, name}, arities} <- :ets.tab2list(:definitions) |> Enum.group_by(&elem(&1, 0), &elem(&1, 1)) |> Enum.sort(),
    word = Regex.escape("#{name}"),
    (texts[file] |> String.split("\n") |> Enum.at(line - 1, "")) =~ ~r/\bdef\w* #{word}(?![\w?!])/ do
  traced = for callee <- arities, {_, caller} <- :ets.lookup(:calls, callee), uniq: true, do: caller
  {callers, expanded} = Enum.split_with(traced, &(texts[&1] =~ ~r/(?<!\w)#{word}(?![\w?!])/))
  dynamic = for {path, text} <- texts, path not in callers, text =~ ~r/(?:\b[a-z]\w*|\))\.#{word}\(/, do: path
  unknown = expanded ++ dynamic ++ others
  IO.puts(~s({"selector": "#{file}:#{line}:#{name}", "callers": #{list.(callers)}, "unknown": #{list.(unknown)}}))
end
