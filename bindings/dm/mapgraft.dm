// mapgraft for DM: BYOND 514 to 516, and OpenDream.
//
// Put the library beside the .dmb, and this file in code/__HELPERS/, so that it is included after
// your defines. Read maps with mapgraft_read().
// Define any of these before the include to change it:
//
//   MAPGRAFT_DIALECT           "paradise" or "aurora". Left out, the rules file decides. A marker whose dir
//                              would move its box needs one of the two.
//   MAPGRAFT_LIBRARY           the library's path, in place of the search
//   MAPGRAFT_LOG(text)         where the line for each roll, and each warning, goes; by default world.log
//   MAPGRAFT_STACK_TRACE(text) how a failure is told; by default your stack_trace(), which must return
//   MAPGRAFT_DECLARE_MARKERS   declares the marker types, for a codebase that has none

/// This file works with every release that starts so.
#define MAPGRAFT_SERIES "1."

#ifndef MAPGRAFT_LOG
#define MAPGRAFT_LOG(text) world.log << (text)
#endif

#ifndef MAPGRAFT_STACK_TRACE
#define MAPGRAFT_STACK_TRACE(text) stack_trace(text)
#endif

#if DM_VERSION >= 515
#define MAPGRAFT_CALL call_ext
#else
#define MAPGRAFT_CALL call
#endif

// Maps may load before a codebase's own globals exist. The comments go first on these lines, since
// many codebases' CI refuses a line that starts with /var.
/* The library's path once it has been checked, or FALSE. */ /var/__mapgraft_library
/* The round's seed. */ /var/__mapgraft_seed
/* The last read's report. */ /var/__mapgraft_report
/* For each map's path, its /datum/mapgraft_history. */ /var/list/__mapgraft_histories

/// How one map has been measured and loaded this round.
/datum/mapgraft_history
	/// How many of its rolls have been used.
	var/placements = 0
	/// The options of the last load, with its seed.
	var/list/loaded_options
	/// Whether it has been measured, as a template is and a station is not.
	var/measured = FALSE
	/// The height of the roll that was last measured, or null if that roll failed.
	var/measured_height
	/// The seed of that roll.
	var/measured_seed
	/// Whether mapgraft_hold() has been called for it.
	var/held = FALSE
	/// Whether the held roll has been made.
	var/held_rolled = FALSE
	/// How many more reads must get the held roll.
	var/reads_due = 0

/proc/__mapgraft_find_library()
#ifdef MAPGRAFT_LIBRARY
	return MAPGRAFT_LIBRARY
#else
#ifdef OPENDREAM
	var/stem = "mapgraft64"
#else
	var/stem = "mapgraft"
#endif
	var/name = world.system_type == UNIX ? "lib[stem].so" : "[stem].dll"
	// A bare name leaves the search to BYOND, which looks in its own bin folder too.
	return fexists("./[name]") ? "./[name]" : name
#endif

/// The library's path, or null if it is missing or of another series. That is told once.
/proc/mapgraft_library()
	if(isnull(__mapgraft_library))
		__mapgraft_library = FALSE
		var/library = __mapgraft_find_library()
		var/problem
		try
			var/version = MAPGRAFT_CALL(library, "mapgraft_byond_version")()
			if(copytext("[version]", 1, length(MAPGRAFT_SERIES) + 1) != MAPGRAFT_SERIES)
				problem = "it is version [version], and mapgraft.dm needs [MAPGRAFT_SERIES]x"
		catch(var/exception/error)
			problem = "[error]"
		if(problem)
			MAPGRAFT_STACK_TRACE("mapgraft: [library] cannot be used, so maps load as drawn: [problem]")
		else
			__mapgraft_library = library
	return __mapgraft_library || null

/// Sets the round's seed, before the first map is read. Give text: DM numbers lose digits.
/proc/mapgraft_set_seed(seed)
	__mapgraft_seed = isnum(seed) ? num2text(seed, 12) : seed
	__mapgraft_histories = list()

/// The round's seed. If none was set, or an empty one, one is drawn.
/proc/mapgraft_seed()
	if(!length(__mapgraft_seed))
		mapgraft_set_seed(copytext(md5("[num2text(world.realtime, 12)] [world.timeofday] [rand(1, 999999)]"), 1, 13))
	return __mapgraft_seed

/// The seed of a map's first, second, ... placement this round.
/proc/mapgraft_placement_seed(placement)
	return placement > 1 ? "[mapgraft_seed()]/[placement]" : mapgraft_seed()

/// The report of the last read, failed or not, as JSON text. `mapgraft run --replay` takes it.
/proc/mapgraft_last_report()
	return __mapgraft_report

/proc/__mapgraft_history(path)
	mapgraft_seed()
	if(!__mapgraft_histories[path])
		__mapgraft_histories[path] = new /datum/mapgraft_history
	return __mapgraft_histories[path]

/proc/__mapgraft_has_seed(list/options)
	return options && !(isnull(options["seed"]) && isnull(options["replay"]))

/// Calls the library. `seed` is used if the options have none.
/proc/__mapgraft_roll(function, path, list/options, seed)
	var/library = mapgraft_library()
	if(!library)
		return null
	options = options ? options.Copy() : list()
	if(!__mapgraft_has_seed(options))
		options["seed"] = seed
	if(isnum(options["seed"]))
		options["seed"] = num2text(options["seed"], 12)
#ifdef MAPGRAFT_DIALECT
	if(isnull(options["dialect"]))
		options["dialect"] = MAPGRAFT_DIALECT
#endif
	var/text = MAPGRAFT_CALL(library, function)(path, json_encode(options))
	// This call also frees the library's copy of the text.
	__mapgraft_report = MAPGRAFT_CALL(library, "mapgraft_byond_report")()
	if(length(text))
		return text
	var/error = MAPGRAFT_CALL(library, "mapgraft_byond_error")()
	MAPGRAFT_STACK_TRACE("mapgraft: [error]")
	return null

/// Logs the last read's warnings, and if it rolled anything or failed, the line that repeats it.
/proc/__mapgraft_log_roll()
	if(!length(__mapgraft_report))
		return
	var/list/report = json_decode(__mapgraft_report)
	if(report["log"] && (length(report["choices"]) || report["error"]))
		MAPGRAFT_LOG(report["log"])
	for(var/warning in report["warnings"])
		MAPGRAFT_LOG("mapgraft: warning: [warning]")

/// The rows in the last block of a map's text. Only a quarter turn changes a map's size, so two rolls
/// of one height have one width too.
/proc/__mapgraft_height(text)
	if(!text)
		return null
	var/start = findlasttextEx(text, "{\"")
	return start ? length(splittext(copytext(text, start, findtextEx(text, "\"}", start)), "\n")) - 2 : null

/// Whether /tg/'s "Repair: Reload Block" is at work. The var is found by name, since other games lack it.
/proc/__mapgraft_reloading()
	// On OpenDream, `in` does not find a static var in `vars`, but an index does.
	try
		var/datum/globals = global.vars["GLOB"]
		return globals.vars["reloading_map"]
	catch
		return FALSE

/// Rolls a map at the size that was measured, and leaves the seed that did so in `options`.
/proc/__mapgraft_roll_to_fit(path, list/options, datum/mapgraft_history/history)
	var/first = mapgraft_placement_seed(history.placements)
	var/list/seeds = list(first)
	if(history.measured_height)
		for(var/draw in 2 to 8)
			seeds += "[first]/draw[draw]"
		// Even the measured seed may not fit, if the files or the options have changed since.
		seeds += list(history.measured_seed || first, first)
	for(var/seed in seeds)
		options["seed"] = seed
		. = __mapgraft_roll("mapgraft_byond_read", path, options)
		if(!. || !history.measured_height || __mapgraft_height(.) == history.measured_height)
			return

/**
 * The map's text with its submaps in, or null, in which case load the plain file.
 *
 * * measuring - TRUE when the text is only for the map's bounds. It is then the roll that the next
 *   load will get. Each load moves on to a new roll, so two placements of one ruin differ, but it
 *   keeps the size that was last measured.
 * * options - such as list("values" = list("players" = 40)), or a "seed" of your own.
 */
/proc/mapgraft_read(path, measuring = FALSE, list/options)
	path = "[path]"
	if(!length(path) || !fexists(path))
		return null
	var/datum/mapgraft_history/history = __mapgraft_history(path)
	if(history.held ? history.held_rolled : (history.loaded_options && !history.measured && __mapgraft_reloading()))
		. = __mapgraft_roll("mapgraft_byond_read", path, history.loaded_options)
	else if(measuring)
		var/seed = mapgraft_placement_seed(history.placements + 1)
		. = __mapgraft_roll("mapgraft_byond_read", path, options, seed)
		history.measured = TRUE
		history.measured_height = __mapgraft_height(.)
		history.measured_seed = __mapgraft_has_seed(options) ? options["seed"] : seed
	else
		options = options ? options.Copy() : list()
		options["log"] = TRUE
		history.placements++
		history.loaded_options = options
		history.held_rolled = history.held
		. = __mapgraft_has_seed(options) ? __mapgraft_roll("mapgraft_byond_read", path, options) : __mapgraft_roll_to_fit(path, options, history)
	if(!measuring)
		history.reads_due = max(history.reads_due - 1, 0)
		__mapgraft_log_roll()

/**
 * Call this before a read that measures more than a map's size, such as where a shuttle's port is.
 * That read makes a roll, and every later read repeats it. Returns file(path).
 *
 * A further call starts a new roll, unless a placement that was measured has still to be loaded.
 */
/proc/mapgraft_hold(path)
	var/datum/mapgraft_history/history = __mapgraft_history("[path]")
	history.held = TRUE
	if(!history.reads_due)
		history.held_rolled = FALSE
		// Without a hold, the measuring read uses up a roll. Skip that one, so a seed loads the same either way.
		history.placements++
	// One read to measure, and one to load.
	history.reads_due += 2
	return isfile(path) ? path : file(path)

/// A tagged minimap of the roll of this map that was last loaded, or of a .lvl level, or null.
/// Give the options that the load had.
/proc/mapgraft_minimap(path, list/options)
	path = "[path]"
	if(!length(path) || !fexists(path))
		return null
	var/datum/mapgraft_history/history = __mapgraft_history(path)
	var/seed = history.loaded_options ? history.loaded_options["seed"] : null
	return __mapgraft_roll("mapgraft_byond_minimap", path, options, isnull(seed) ? mapgraft_placement_seed(history.placements) : seed)

/// A tagged text with one id marked, such as an area's type. "*" marks all, and null none.
/proc/mapgraft_render(text, mark)
	var/library = mapgraft_library()
	if(!library)
		return null
	return MAPGRAFT_CALL(library, "mapgraft_byond_render")(text, isnum(mark) ? num2text(mark, 12) : "[mark]")

#ifdef MAPGRAFT_DECLARE_MARKERS
/// Declare a subtype of `extract` and one of `insert` for each submap.
/obj/effect/map_effect/marker/mapmanip
	name = "submap marker"
	invisibility = 101

/// On the south-west cell of each variant. Set `name` on it in the map to name the variant.
/obj/effect/map_effect/marker/mapmanip/submap/extract
	/// At most one variant with this value comes into a map.
	var/singleton_id
	/// The variant's relative chance. With 0 it comes only when nothing else is left.
	var/weight = 1

/// On the south-west cell of each site.
/obj/effect/map_effect/marker/mapmanip/submap/insert
	dir = NORTHEAST
#endif

#undef MAPGRAFT_CALL
#undef MAPGRAFT_SERIES
