pkginclude_HEADERS = %D%/include/gridsearch/plugin.h %D%/include/gridsearch/grid.h \
	%D%/include/gridsearch/permutation.h

FRAMEWORK_CPPFLAGS = $(PUBLIC_CPPFLAGS) -I$(srcdir)/%D% -I%D% -include config.h \
	$(INIH_CFLAGS) $(JANSSON_CFLAGS) -DBINDIR='"$(bindir)"' -DPLUGINDIR='"$(plugindir)"' \
	-DCONFIGDIR='"$(configdir)"' -DPKGCONFIGDIR='"$(pkgconfigdir)"'
FRAMEWORK_LIBS = %D%/libframework.a $(INIH_LIBS) $(JANSSON_LIBS)

# Not a libtool library, so the program needs no wrapper script in the build folder.
noinst_LIBRARIES = %D%/libframework.a
framework_libframework_a_SHORTNAME = lib
framework_libframework_a_CPPFLAGS = $(FRAMEWORK_CPPFLAGS)
framework_libframework_a_SOURCES = \
	%D%/base/arena.c %D%/base/arena.h %D%/base/budget.c %D%/base/budget.h %D%/base/buffer.c \
	%D%/base/buffer.h %D%/parallel/cluster.h %D%/base/error.c %D%/base/error.h \
	%D%/base/machine.c %D%/base/machine.h %D%/model/model.h %D%/text/reader.c \
	%D%/text/reader.h %D%/text/source.c %D%/text/source.h %D%/text/characters.c %D%/text/characters.h \
	%D%/text/units.c %D%/text/units.h \
	%D%/visited/bitset.c %D%/visited/hash.c %D%/visited/hash_probe.c \
	%D%/visited/hash_table.c %D%/visited/hash_table.h %D%/visited/visited.c \
	%D%/visited/visited.h \
	%D%/search/open_list.c %D%/search/open_list.h %D%/parallel/thread_pool.c %D%/parallel/thread_pool.h \
	%D%/parallel/exchange.c %D%/model/expander.c %D%/model/expander.h %D%/model/gates.c \
	%D%/model/gates.h %D%/search/layer_store.c %D%/search/layer_store.h %D%/search/bfs.c \
	%D%/search/record.c %D%/analysis/route.c %D%/search/run.h %D%/search/driver.c \
	%D%/search/driver.h %D%/analysis/softlock.c %D%/search/best_first.c %D%/search/worker.c \
	%D%/text/grid_reader.c %D%/text/grid_reader.h %D%/tools/check.c %D%/tools/check.h %D%/loader/config.c \
	%D%/loader/config.h %D%/tools/check_states.c %D%/tools/check_states.h %D%/loader/search_path.c \
	%D%/loader/search_path.h %D%/loader/loader.c %D%/loader/loader.h %D%/library/picture.c \
	%D%/library/picture.h %D%/loader/puzzle.c %D%/loader/puzzle.h %D%/tools/scaffold.c \
	%D%/tools/scaffold.h %D%/loader/services.c %D%/loader/services.h %D%/loader/settings.c \
	%D%/loader/settings.h %D%/library/solve.c %D%/library/solve.h %D%/model/state_text.c %D%/model/state_text.h \
	%D%/report/catalogue.c %D%/report/catalogue.h %D%/report/json.c %D%/report/json.h \
	%D%/report/plain.c %D%/report/plain.h %D%/report/progress.c %D%/report/progress.h \
	%D%/report/report.c %D%/report/report.h %D%/report/sheet.c %D%/report/sheet.h \
	%D%/report/svg.c %D%/report/svg.h %D%/report/svg_board.c %D%/report/svg_board.h \
	%D%/report/svg_chart.c %D%/report/svg_chart.h %D%/report/svg_route.c \
	%D%/report/svg_route.h %D%/report/svg_shapes.c %D%/report/svg_shapes.h \
	%D%/cli/arguments.c %D%/cli/arguments.h %D%/cli/program.c %D%/cli/program.h

bin_PROGRAMS = gridsearch
gridsearch_SOURCES = %D%/cli/main.c
gridsearch_CPPFLAGS = $(FRAMEWORK_CPPFLAGS)
gridsearch_LDADD = $(FRAMEWORK_LIBS)

if HAVE_MPI
bin_PROGRAMS += gridsearch-mpi
gridsearch_mpi_SOURCES = %D%/cli/main_mpi.c %D%/parallel/mpi_cluster.c %D%/parallel/mpi_cluster.h
gridsearch_mpi_CPPFLAGS = $(FRAMEWORK_CPPFLAGS) $(MPI_CFLAGS)
gridsearch_mpi_LDADD = $(FRAMEWORK_LIBS) $(MPI_LIBS)
endif

# What --new-plugin writes, as C strings: each file's name, and then its lines.
TEMPLATE = plugins/template/template.c plugins/template/Makefile.plugin \
	plugins/template/template.ini plugins/template/example.txt plugins/template/example.out
BUILT_SOURCES = %D%/template.inc
CLEANFILES += %D%/template.inc
EXTRA_DIST += $(TEMPLATE)
%D%/template.inc: $(TEMPLATE)
	$(AM_V_GEN)$(MKDIR_P) %D% && for file in $(TEMPLATE); do \
		echo "\"$$(basename $$file .plugin)\","; \
		sed 's/[\\"?]/\\&/g; s/.*/"&\\n",/' $(srcdir)/$$file; \
	done >$@

# gridsearch.pc is written at install time, so that it follows `make install prefix=...`.
pkgconfigdir = $(libdir)/pkgconfig
completiondir = $(datadir)/bash-completion/completions
EXTRA_DIST += %D%/gridsearch.pc.in %D%/cli/gridsearch.bash
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(pkgconfigdir)' '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/%D%/cli/gridsearch.bash '$(DESTDIR)$(completiondir)/gridsearch'
	sed -e 's|@[p]refix@|$(prefix)|; s|@[i]ncludedir@|$(includedir)|; s|@[V]ERSION@|$(VERSION)|' \
		-e 's|@[p]lugindir@|$(plugindir)|; s|@[c]onfigdir@|$(configdir)|' \
		$(srcdir)/%D%/gridsearch.pc.in >'$(DESTDIR)$(pkgconfigdir)/gridsearch.pc'
	chmod 644 '$(DESTDIR)$(pkgconfigdir)/gridsearch.pc'

uninstall-local:
	rm -f '$(DESTDIR)$(pkgconfigdir)/gridsearch.pc' '$(DESTDIR)$(completiondir)/gridsearch'
	for name in $(notdir $(PLUGINS:.la=.so)); do rm -f '$(DESTDIR)$(plugindir)'/$$name; done
