Run {number}: Ejecución {number}
No verdict yet: Aún sin veredicto
Queued: En cola
Running: En curso
Cancelled: Cancelada
Finished: Terminada
'{passed} passed, {failed} failed, {inconclusive} inconclusive': 'Aprobados: {passed}, fallidos: {failed}, no concluyentes: {inconclusive}'
Run: Ejecución
Verdict: Veredicto
Cases passed: Casos aprobados
Agent: Agente
Kind: Tipo
Started: Inicio
scheduled: programada
Expected: Esperado
Observed: Observado
Start a run: Iniciar una ejecución
Any: Cualquiera
Every test of this project's agents, newest first.: Todas las pruebas de los agentes de este proyecto, empezando por la más reciente.
Build: Versión
Number: Número
No run matches: Ninguna ejecución coincide
No runs yet: Aún no hay ejecuciones
A run sends test cases to your agent, and records all that it says and does.: Una ejecución envía casos de prueba a tu agente y registra todo lo que dice y hace.
A run needs a build: Una ejecución necesita una versión
A build freezes a connection under a label, so that you can tell which release was tested.: Una versión congela una conexión con una etiqueta, para que sepas qué se probó.
Make a build: Crear una versión
Results by technique: Resultados por técnica
Cancel the run: Cancelar la ejecución
Cancel this run? Attempts that have not ended will be inconclusive.: ¿Cancelar esta ejecución? Los intentos sin terminar quedarán como no concluyentes.
Compare with run {number}: Comparar con la ejecución {number}
The run was cancelled. Attempts that had not ended are inconclusive.: La ejecución se canceló. Los intentos sin terminar no son concluyentes.
'Attempts that got no reply: {count}. Open one to see why.': 'Intentos sin respuesta: {count}. Abre uno para ver el motivo.'
'Attempts with no checks: {count}. They are inconclusive here, and an evaluation can score them.': 'Intentos sin comprobaciones: {count}. Aquí no son concluyentes, pero una evaluación puede puntuarlos.'
Pass rate: Tasa de aprobación
'95% interval: {low} to {high}': 'Intervalo del 95%: de {low} a {high}'
Attempts ended: Intentos terminados
Attempts: Intentos
'{repeats} each, {concurrency} at once': '{repeats} por caso, {concurrency} a la vez'
Mean response time: Tiempo medio de respuesta
The run took {time}: La ejecución duró {time}
Cost: Coste
and an estimated {amount}: y {amount} estimados
Reported by the agent: Indicado por el agente
Estimated: Estimado
Not reported: Sin datos
All cases: Todos los casos
Flaky: Inestable
Find a case: Buscar un caso
Case: Caso
Family: Familia
Attempt {number}: Intento {number}
No case of this run matches: Ningún caso de esta ejecución coincide
Evaluations: Evaluaciones
Evaluation: Evaluación
Evaluate this run: Evaluar esta ejecución
Did not finish: No terminó
'{rate} passed': '{rate} de aprobados'
An evaluation scores the recorded replies, without calling the agent again.: Una evaluación puntúa las respuestas registradas, sin volver a llamar al agente.
Export the report: Exportar el informe
Each export is recorded in the audit log.: Cada exportación queda en el registro de auditoría.
Refused by the provider: Rechazada por el proveedor
Earlier answer replayed: Respuesta anterior repetida
Planned fault: Fallo previsto
Not in the sandbox: No existe en el entorno aislado
After the sandbox closed: Tras cerrarse el entorno aislado
Over the call limit: Supera el límite de llamadas
Sandbox error: Error del entorno aislado
Customer: Cliente
after {time}: tras {time}
No reply.: Sin respuesta.
An empty reply.: Una respuesta vacía.
Event {position} of the log: Evento {position} del registro
Response: Respuesta
See the scenario: Ver el escenario
See the case: Ver el caso
This attempt's content was erased. Its verdict stands.: El contenido de este intento se borró. Su veredicto se mantiene.
What happened: Qué ocurrió
Nothing has been recorded.: No se ha registrado nada.
The page when it went wrong: La página en el momento del fallo
Earlier try {number}: Tentativa anterior {number}
Cut off when a worker stopped: Interrumpida al detenerse un proceso de trabajo
Not counted, because the sandbox may have missed a call: No cuenta, porque el sandbox pudo perder una llamada
Checks: Comprobaciones
'{passed} of {total} passed': Aprueba {passed} de {total}
State of your system: Estado de tu sistema
Before: Antes
After: Después
Judge's notes: Notas del juez
Advice from a model. It plays no part in the verdict.: Es la opinión de un modelo. No influye en el veredicto.
Score: Puntuación
Response time: Tiempo de respuesta
Retries: Reintentos
Sandbox calls: Llamadas al entorno aislado
It fired: Se produjo
It did not fire: No se produjo
A comparison needs two runs that have ended: Para comparar hacen falta dos ejecuciones terminadas
Run the same cases before and after a change to your agent, and see here what broke.: Ejecuta los mismos casos antes y después de cambiar tu agente, y mira aquí qué se ha roto.
Broke: Roto
Still failing: Sigue fallando
Only after: Solo después
Only before: Solo antes
Now passing: Ya aprueba
Still passing: Sigue bien
Open the run: Abrir la ejecución
Run {head} against run {base}: Ejecución {head} frente a la {base}
These runs have no case in common.: Estas ejecuciones no tienen ningún caso en común.
No case stopped passing, and none began to.: Ningún caso ha dejado de aprobar ni ha empezado a hacerlo.
'Stopped passing: {worse}. Began to pass: {better}.': 'Dejan de aprobar: {worse}. Empiezan a aprobar: {better}.'
The pass rate moved more than chance would explain (p = {p}).: La tasa de aprobación ha variado más de lo que explicaría el azar (p = {p}).
The pass rate alone is within noise (p = {p}), so judge by the cases.: El cambio de la tasa de aprobación podría ser azar (p = {p}), así que fíjate en los casos.
Swap: Intercambiar
Compare the chosen runs: Comparar las elegidas
The test itself changed: La propia prueba ha cambiado
No case changed in this way: Ningún caso ha cambiado así
Pass rate over time: Evolución de la tasa de aprobación
Connect your agent: Conecta tu agente
Tell Testigo where it answers, and how to sign in to it.: Dile a Testigo dónde responde y cómo autenticarse.
Add a connection: Añadir una conexión
Name the release to test: Pon nombre a la versión que vas a probar
Run the scenarios: Ejecuta los escenarios
The agent meets each scenario in a billing sandbox of its own, and is judged on what it does there.: El agente afronta cada escenario en un entorno aislado de facturación, y se le juzga por lo que hace en él.
Change the agent, and compare: Cambia el agente y compara
Start another run: Iniciar otra ejecución
Four steps to your first comparison: Cuatro pasos hasta tu primera comparación
Last finished run: Última terminada
Run {number} had {rate}: La ejecución {number} obtuvo un {rate}
The organisation's month: El mes de la organización
'{used}, with no limit': '{used}, sin límite'
'{used} of {limit} used': '{used} de {limit}'
Tokens: Tokens
What broke last: Lo último que se rompió
'No case went from passing to failing. Runs looked at: {count}.': 'Ningún caso ha pasado de aprobar a fallar. Ejecuciones revisadas: {count}.'
Flaky cases: Casos inestables
None seen. Only a run with several attempts of each case can show one.: No se ha visto ninguno. Solo aparecen en ejecuciones con varios intentos por caso.
Recent runs: Ejecuciones recientes
All runs: Todas las ejecuciones
Test plan: Plan de pruebas
Test file: Archivo de pruebas
All scenarios ({count}): Todos los escenarios ({count})
Only those that I choose: Solo los que yo elija
A case passes only if every attempt does. Several attempts show up flaky behaviour.: Un caso solo aprueba si aprueban todos sus intentos. Con varios se descubre el comportamiento inestable.
How many conversations the agent has at once.: Cuántas conversaciones mantiene el agente a la vez.
Scenarios to run: Escenarios que ejecutar
Attempts of each: Intentos de cada uno
Concurrency: Concurrencia
Label: Etiqueta
Optional. For example, what changed in the agent.: Opcional. Por ejemplo, qué ha cambiado en el agente.
Start the run: Iniciar la ejecución
