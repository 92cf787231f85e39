#!/usr/bin/env bash
# The steps of action.yml. Usage: gate.sh key|install|run|comment
# shellcheck disable=SC2153 # action.yml sets the variables in capitals
set -euo pipefail

source=$(cd "$(dirname "$0")/../../.." && pwd)
hotpath=$RUNNER_TEMP/hotpath-bin/hotpath
[[ ${RUNNER_OS:-} != Windows ]] || hotpath+=.exe

fail() {
	echo "::error title=hotpath::${1//$'\n'/ }" >&2
	exit 2
}

output() { echo "$1=$2" >>"$GITHUB_OUTPUT"; }
event() { jq -r "$1 // empty" "$GITHUB_EVENT_PATH"; }

# The action is fetched with all of hotpath's source, and builds that.
step_key() {
	command -v go >/dev/null || fail "Go is not on PATH: run actions/setup-go first"
	cd "$source"
	local sum
	sum=$({ go version && find go.mod go.sum ./*.go bench impl internal -type f | LC_ALL=C sort | git hash-object --stdin-paths; } | git hash-object --stdin)
	output key "hotpath-$sum"
}

step_install() {
	[[ -x $hotpath ]] || GOWORK=off GOFLAGS='' go build -C "$source" -buildvcs=false -o "$hotpath" ./bench/cmd/hotpath
}

# Prints the last commit that HEAD shares with its target. For a pull request's merge commit, that is the first parent.
merge_base() {
	local target depth
	target=${BASE:-${GITHUB_BASE_REF:-$(event '.merge_group.base_sha // .before')}}
	[[ $target =~ [^0] ]] || fail "this event has nothing to compare with: set the input base"
	if [[ $target == [-+]* ]] || ! git check-ref-format --allow-onelevel "$target"; then
		fail "base must be a branch, a tag or a commit, not $target"
	fi
	if [[ $(git rev-parse --is-shallow-repository) == false ]]; then
		git merge-base HEAD "refs/remotes/origin/$target" 2>/dev/null || git merge-base HEAD "$target" 2>/dev/null ||
			{ git fetch --quiet --no-tags origin "$target" && git merge-base HEAD FETCH_HEAD; } && return
	else
		for depth in 50 1000 1000000000; do
			# An earlier step may have made a commit that origin lacks.
			git fetch --quiet --no-tags --depth=$depth origin "$target" "$(git rev-parse HEAD)" 2>/dev/null ||
				git fetch --quiet --no-tags --depth=$depth origin "$target" || break
			git merge-base HEAD FETCH_HEAD && return
		done
	fi
	fail "found no commit that HEAD shares with $target: check the name, or give actions/checkout fetch-depth: 0"
}

# Prints the first screen of the run in a folder. Its links are relative to a pull request's page.
report() {
	local file=$1/results/latest/comment.md
	if [[ -n $1 && -f $file ]]; then
		jq -Rsj --arg blob "]($GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/" 'split("](../blob/") | join($blob)' "$file"
	else
		echo "## The benchmarks could not be compared"
	fi
}

step_run() {
	local base folder words word status=0
	[[ $STRICT == true || $STRICT == false ]] || fail "strict must be true or false, not $STRICT"
	[[ $FAIL_ABOVE =~ [^[:space:]] ]] || fail "fail-above is empty: give a limit, such as 5%"
	base=$(merge_base)
	folder=$(mktemp -d "$RUNNER_TEMP/hotpath-XXXXXX")
	output folder "$folder"

	local args=(--base "$base" --out "$folder" --strict="$STRICT")
	[[ -z $BUDGET ]] || args+=(--budget "$BUDGET")
	read -ra words <<<"${FAIL_ABOVE//$'\n'/ }"
	for word in "${words[@]}"; do args+=(--fail-above "$word"); done
	[[ $PACKAGES =~ [^[:space:]] ]] || PACKAGES=./...
	read -ra words <<<"${PACKAGES//$'\n'/ }"
	args+=("${words[@]}")
	while read -r word; do [[ -z $word ]] || args+=("$word"); done <<<"$ARGS"

	"$hotpath" bench "${args[@]}" || status=$?
	report "$folder" >>"$GITHUB_STEP_SUMMARY"
	if [[ -f $folder/results/latest/summary.json ]]; then
		output decision "$(jq -r .gate.decision "$folder/results/latest/summary.json")"
	fi
	return $status
}

# api METHOD PATH [CURL FLAG...]. The token goes by standard input, so that no list of processes shows it.
api() {
	curl --silent --show-error --fail --max-time 30 --request "$1" "${@:3}" --header @- --header 'Accept: application/vnd.github+json' \
		"$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/$2" <<<"Authorization: Bearer $TOKEN"
}

# upsert_comment NUMBER
upsert_comment() {
	local marker page=1 comments id='' body=$RUNNER_TEMP/hotpath-comment.json
	marker="<!-- hotpath gate: $(jq -rn --arg name "$NAME" '$name | @uri') -->"
	while [[ -z $id ]]; do
		comments=$(api GET "issues/$1/comments?per_page=100&page=$page") || return
		page=$((page + 1))
		# Anyone can write the marker, so an outsider's comment does not count.
		id=$(jq -r --arg marker "$marker" 'map(select((.body | startswith($marker)) and
			(.user.type == "Bot" or (.author_association | IN("OWNER", "MEMBER", "COLLABORATOR")))))[0].id // empty' <<<"$comments") || return
		(($(jq length <<<"$comments") == 100)) || break
	done
	{
		echo "$marker"
		report "$FOLDER"
		printf '\n[The log and the whole report](%s)\n' "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
	} | jq -Rs '{body: .}' >"$body"
	if [[ -n $id ]]; then
		api PATCH "issues/comments/$id" --data-binary "@$body" --header 'Content-Type: application/json' >/dev/null
	else
		api POST "issues/$1/comments" --data-binary "@$body" --header 'Content-Type: application/json' >/dev/null
	fi
}

# A comment that cannot be written changes no decision.
step_comment() {
	local number
	number=$(event .pull_request.number)
	if [[ -z $number ]]; then
		echo "No comment, as this is not a pull request."
	elif [[ $GITHUB_EVENT_NAME == pull_request && $(event .pull_request.head.repo.full_name) != "$GITHUB_REPOSITORY" ]]; then
		echo "No comment, as the token of a fork's pull request cannot write. See the job's summary."
	elif ! upsert_comment "$number"; then
		echo "::warning title=hotpath::The comment could not be written. The job needs the permission pull-requests: write."
	fi
}

"step_$1"
