Got worse: Ha empeorado
Edited: Editados
Not run again: Sin repetir
"Tests that were edited: {edited}. Tests that the later run lacks: {removed}.": "Pruebas editadas: {edited}. Pruebas que faltan en la ejecución posterior: {removed}."
"Cases that both runs ran: {cases}. Passed before: {before}. Passed after: {after}.": "Casos que se ejecutaron en ambas: {cases}. Aprobados antes: {before}. Aprobados después: {after}."
"Cases that run {number} ran too: {cases}. Passed then: {before}. Passed now: {after}.": "Casos que también estaban en la ejecución {number}: {cases}. Aprobados entonces: {before}. Aprobados ahora: {after}."
"Attempts passed: {before} of {before_total} before, {after} of {after_total} after. The fall is beyond chance.": "Intentos aprobados: {before} de {before_total} antes, {after} de {after_total} después. La caída no se explica por azar."
"These checks fail more often than before, beyond chance: {checks}.": "Estas comprobaciones fallan más a menudo que antes, y no es por azar: {checks}."
No case was judged in both runs, so they cannot be compared.: Ningún caso se juzgó en ambas ejecuciones, así que no se pueden comparar.
A line joins runs of the same cases: Una línea une ejecuciones con los mismos casos
